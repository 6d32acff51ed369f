package dev.gyre.node.resolver;

/** A specifier leads to a package that is broken or does not offer it. */
public final class ResolutionException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String code;

  ResolutionException(String code, String message) {
    super(message);
    this.code = code;
  }

  /** Node's name for the failure, such as {@code ERR_PACKAGE_PATH_NOT_EXPORTED}. */
  public String code() {
    return code;
  }
}
