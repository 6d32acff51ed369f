/**
 * Files. Start from {@link dev.gyre.loop.EventLoop#files}. What the system refuses is a {@link
 * dev.gyre.loop.SystemException} that names the call and the path.
 */
@NullMarked
package dev.gyre.loop.fs;

import org.jspecify.annotations.NullMarked;
