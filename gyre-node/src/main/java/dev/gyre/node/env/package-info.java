/** The format of .env files. */
@NullMarked
package dev.gyre.node.env;

import org.jspecify.annotations.NullMarked;
