package dev.gyre.http.h2;

/** What a peer did against the protocol. It has no stack trace: it must be cheap to refuse. */
public final class Violation extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int code;

  Violation(int code, String what) {
    super(what, null, false, false);
    this.code = code;
  }

  static Violation protocol(String what) {
    return new Violation(Code.PROTOCOL_ERROR, what);
  }

  static Violation compression(String what) {
    return new Violation(Code.COMPRESSION_ERROR, what);
  }

  /** One of {@link Code}'s. */
  public int code() {
    return code;
  }
}
