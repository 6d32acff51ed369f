package dev.gyre.node.remote;

import org.jspecify.annotations.Nullable;

/**
 * An object that stays in one process, as a message names it.
 *
 * @param detail what the other process must know of it
 */
record Reference(Kind kind, long id, @Nullable Object detail) {
  enum Kind {
    /** One of the receiver's own, on its way back. */
    YOURS,
    JS_OBJECT,
    FUNCTION,
    FUTURE,
    TOKEN
  }
}
