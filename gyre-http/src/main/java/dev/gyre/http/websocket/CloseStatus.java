package dev.gyre.http.websocket;

import dev.gyre.http.websocket.wire.CloseCodes;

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
  public static final int PROTOCOL_ERROR = CloseCodes.PROTOCOL_ERROR;
  public static final int UNSUPPORTED_DATA = 1003;

  /** The peer's close frame had no code. Never sent. */
  public static final int NO_CODE = CloseCodes.NO_CODE;

  /** The connection ended without a close frame from the peer. Never sent. */
  public static final int ABNORMAL = 1006;

  public static final int INVALID_DATA = CloseCodes.INVALID_DATA;
  public static final int POLICY_VIOLATION = 1008;
  public static final int TOO_BIG = CloseCodes.TOO_BIG;
  public static final int INTERNAL_ERROR = 1011;
}
