/** A program's time zone and locale, and V8's rules for dates and digits. It names no engine. */
@NullMarked
package dev.gyre.node.locale;

import org.jspecify.annotations.NullMarked;
