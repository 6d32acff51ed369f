/** JSON bodies, through Jackson 3. */
@NullMarked
package dev.gyre.web.json;

import org.jspecify.annotations.NullMarked;
