package dev.gyre.http;

import dev.gyre.http.h2.Code;
import dev.gyre.http.h2.Stream;
import dev.gyre.http.h2.Violation;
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

  static HttpException headTooLarge() {
    return new HttpException("HPE_HEADER_OVERFLOW", 431, "The headers are larger than the limit");
  }

  static HttpException notArrived(Duration limit) {
    return timedOut("ERR_HTTP_REQUEST_TIMEOUT", "The request did not arrive", limit);
  }

  static HttpException notTaken(Duration limit) {
    return timedOut("ERR_HTTP_SEND_TIMEOUT", "The client took nothing", limit);
  }

  static HttpException noResponse(Duration limit) {
    return timedOut("ERR_HTTP_RESPONSE_TIMEOUT", "No response came", limit);
  }

  static HttpException stalled(Duration limit) {
    return timedOut("ERR_HTTP_STALL_TIMEOUT", "Nothing of the body moved", limit);
  }

  static HttpException of(Violation violation) {
    return new HttpException(
        "ERR_HTTP2_ERROR", 400, violation.getMessage() + " (" + Code.name(violation.code()) + ")");
  }

  static HttpException of(Stream.Reset reset) {
    Violation violation = reset.violation();
    return violation != null
        ? of(violation)
        : cutShort("The stream was reset with " + Code.name(reset.code()));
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
