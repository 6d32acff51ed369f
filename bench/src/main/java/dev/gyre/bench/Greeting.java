package dev.gyre.bench;

import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;

/** The reply that Gyre and Node give by default. The other servers send the same fields. */
final class Greeting {
  static final String BODY = "Hello, World!";
  static final String TYPE = "text/plain; charset=utf-8";
  static final String KEEP_ALIVE = "timeout=600";

  private Greeting() {}

  static String date() {
    return DateTimeFormatter.RFC_1123_DATE_TIME.format(ZonedDateTime.now(ZoneOffset.UTC));
  }
}
