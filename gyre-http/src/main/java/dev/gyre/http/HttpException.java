package dev.gyre.http;

import dev.gyre.http.wire.ParseException;
import java.time.Duration;

/** A message that is malformed, too large, too slow or cut short. */
public final class HttpException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String code;

  /** What a server answers if the fault is in a request. */
  final int status;

  HttpException(String code, int status, String message) {
    super(message);
    this.code = code;
    this.status = status;
  }

  static HttpException malformed(ParseException fault) {
    int status =
        switch (fault.error()) {
          case HEAD_TOO_LARGE -> 431;
          case CHUNK_LINE_TOO_LARGE -> 413;
          default -> 400;
        };
    return new HttpException(fault.error().code(), status, String.valueOf(fault.getMessage()));
  }

  static HttpException cutShort(String message) {
    return new HttpException("ECONNRESET", 400, message);
  }

  static HttpException timedOut(String code, String what, Duration limit) {
    return new HttpException(code, 408, "%s within %d ms".formatted(what, limit.toMillis()));
  }

  /**
   * What went wrong, by Node's name where it has one: {@code HPE_INVALID_CHUNK_SIZE}, {@code
   * ERR_HTTP_REQUEST_TIMEOUT}, {@code ECONNRESET}. The manual's page on HTTP lists them.
   */
  public String code() {
    return code;
  }

  @Override
  public String getMessage() {
    return code + ": " + super.getMessage();
  }
}
