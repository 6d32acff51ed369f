package dev.gyre.http.websocket.wire;

/** The codes that frames themselves give rise to, and which codes a frame may carry. */
public final class CloseCodes {
  public static final int PROTOCOL_ERROR = 1002;
  public static final int NO_CODE = 1005;
  public static final int INVALID_DATA = 1007;
  public static final int TOO_BIG = 1009;

  private CloseCodes() {}

  /** The codes of RFC 6455, the three that IANA has added, and those left to applications. */
  public static boolean maySend(int code) {
    return (code >= 1000 && code <= 1003)
        || (code >= 1007 && code <= 1014)
        || (code >= 3000 && code <= 4999);
  }
}
