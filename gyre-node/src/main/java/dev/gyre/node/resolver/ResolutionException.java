package dev.gyre.node.resolver;

import org.jspecify.annotations.Nullable;

/** A specifier leads to a package that is broken or does not offer it. */
public final class ResolutionException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String code;
  private final @Nullable String url;

  ResolutionException(String code, String message) {
    this(code, message, null);
  }

  ResolutionException(String code, String message, @Nullable String url) {
    super(message);
    this.url = url;
    this.code = code;
  }

  /** Node's name for the failure, such as {@code ERR_PACKAGE_PATH_NOT_EXPORTED}. */
  public String code() {
    return code;
  }

  /** Where the search led, if it failed only because no file is there. */
  public @Nullable String url() {
    return url;
  }
}
