/** {@code node:sqlite}, on the SQLite JDBC driver. */
@NullMarked
package dev.gyre.node.sqlite;

import org.jspecify.annotations.NullMarked;
