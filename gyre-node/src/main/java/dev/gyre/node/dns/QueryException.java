package dev.gyre.node.dns;

/** A query has no answer. The message is Node's code for the reason, such as ETIMEOUT. */
public final class QueryException extends RuntimeException {
  private static final long serialVersionUID = 1;

  QueryException(String code) {
    super(code, null, false, false);
  }
}
