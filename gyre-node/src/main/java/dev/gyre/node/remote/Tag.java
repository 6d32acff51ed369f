package dev.gyre.node.remote;

/** The first byte of a value in a message. Both ends run the same jars, so nothing is versioned. */
enum Tag {
  NULL,
  UNDEFINED,
  TRUE,
  FALSE,
  INTEGER,
  LONG,
  DOUBLE,
  BIG_INTEGER,
  /** A byte for each character. */
  LATIN_1,
  /** Two for each, which unlike UTF-8 keeps a lone surrogate. */
  UTF_16,
  BYTES,
  INSTANT,
  LIST,
  MAP,
  MEMBERS,
  ENTRIES,
  MISFIT,
  FORM,
  /** The number of a form that came earlier in the message. */
  SAME_FORM,
  THROWN,
  CALL_FAILURE,
  JAVA_FAILURE,
  REFERENCE
}
