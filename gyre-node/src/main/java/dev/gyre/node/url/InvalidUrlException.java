package dev.gyre.node.url;

/** Text that is no URL. It has no stack trace, as programs parse only to find that out. */
public final class InvalidUrlException extends RuntimeException {
  private static final long serialVersionUID = 1;

  InvalidUrlException() {
    super("Invalid URL", null, false, false);
  }

  static void check(boolean isValid) {
    if (!isValid) {
      throw new InvalidUrlException();
    }
  }
}
