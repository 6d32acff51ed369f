/** The portable back end, on the JDK's selector and file API. */
@NullMarked
package dev.gyre.loop.backend.nio;

import org.jspecify.annotations.NullMarked;
