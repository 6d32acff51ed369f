/**
 * Routes, decoded requests, static files and common filters. Start at {@link dev.gyre.web.Router}.
 */
@NullMarked
package dev.gyre.web;

import org.jspecify.annotations.NullMarked;
