package dev.gyre.http.wire;

/** Malformed input. It has no stack trace: the fault is the peer's, and must be cheap to refuse. */
public final class ParseException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ParseError error;

  ParseException(ParseError error, String reason) {
    super(reason, null, false, false);
    this.error = error;
  }

  public ParseError error() {
    return error;
  }
}
