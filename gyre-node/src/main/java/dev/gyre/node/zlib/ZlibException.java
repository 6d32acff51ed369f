package dev.gyre.node.zlib;

/** Data that cannot be decompressed, with zlib's name and number for that. */
public final class ZlibException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String code;
  private final int errno;

  private ZlibException(String code, int errno, String message) {
    super(message, null, false, false);
    this.code = code;
    this.errno = errno;
  }

  static ZlibException corrupt(String message) {
    return new ZlibException("Z_DATA_ERROR", -3, message);
  }

  static ZlibException truncated() {
    return new ZlibException("Z_BUF_ERROR", -5, "unexpected end of file");
  }

  static ZlibException dictionary(String message) {
    return new ZlibException("Z_NEED_DICT", 2, message);
  }

  /** JavaScript finds the name for the library's number. */
  static ZlibException ofZstd(int errno, String message) {
    return new ZlibException("ZSTD", errno, message);
  }

  static ZlibException unavailable(String reason) {
    return new ZlibException("ERR_ZLIB_INITIALIZATION_FAILED", -2, "Cannot set up " + reason);
  }

  public String code() {
    return code;
  }

  public int errno() {
    return errno;
  }
}
