package dev.gyre.cli;

/** The command line or the environment asks for something that cannot be done. */
final class UsageException extends Exception {
  private static final long serialVersionUID = 1;

  UsageException(String message) {
    super(message);
  }
}
