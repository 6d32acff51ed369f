package dev.gyre.http.websocket;

/**
 * How a connection ended.
 *
 * @param code that of the peer's close frame; or the one this side sent because the peer broke a
 *     rule; or else {@link #ABNORMAL}
 * @param reason the peer's own words, which may be empty; or else what went wrong
 * @param clean whether a close frame went each way
 */
public record CloseStatus(int code, String reason, boolean clean) {
  public static final int NORMAL = 1000;
  public static final int GOING_AWAY = 1001;
  public static final int PROTOCOL_ERROR = 1002;
  public static final int UNSUPPORTED_DATA = 1003;

  /** The peer's close frame had no code. Never sent. */
  public static final int NO_CODE = 1005;

  /** The connection ended without a close frame from the peer. Never sent. */
  public static final int ABNORMAL = 1006;

  public static final int INVALID_DATA = 1007;
  public static final int POLICY_VIOLATION = 1008;
  public static final int TOO_BIG = 1009;
  public static final int INTERNAL_ERROR = 1011;

  /** The codes of RFC 6455, the three that IANA has added, and those left to applications. */
  static boolean maySend(int code) {
    return (code >= 1000 && code <= 1003)
        || (code >= 1007 && code <= 1014)
        || (code >= 3000 && code <= 4999);
  }
}
