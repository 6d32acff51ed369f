package dev.gyre.http.wire;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

/** The value of a Date field. */
public final class HttpDate {
  private HttpDate() {}

  /** The JDK's RFC 1123 format has its names built in. A pattern would load the locale data. */
  public static String of(long epochSecond) {
    LocalDateTime time = LocalDateTime.ofEpochSecond(epochSecond, 0, ZoneOffset.UTC);
    String text = DateTimeFormatter.RFC_1123_DATE_TIME.format(time.atOffset(ZoneOffset.UTC));
    // It leaves out the zero of days below 10, which HTTP requires.
    return time.getDayOfMonth() < 10 ? text.replace(", ", ", 0") : text;
  }
}
