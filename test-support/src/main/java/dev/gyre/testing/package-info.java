/** Checks shared by the tests of every module. */
@NullMarked
package dev.gyre.testing;

import org.jspecify.annotations.NullMarked;
