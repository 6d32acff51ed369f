/**
 * Runs a regular expression as soon as it is parsed. The engine builds an automaton for each one,
 * which is slow to interpret and takes the compiler as long as dozens of functions do. Here one
 * matcher serves them all, and only those that prove to need an automaton get one.
 */
@NullMarked
package dev.gyre.node.engine.regex;

import org.jspecify.annotations.NullMarked;
