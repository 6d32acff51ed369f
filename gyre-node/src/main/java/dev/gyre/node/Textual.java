package dev.gyre.node;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The JDK's types that are a string in JavaScript. Times have the form of ISO 8601. */
final class Textual {
  private static final Map<Class<?>, Function<String, Object>> PARSERS =
      Map.ofEntries(
          entry(UUID.class, Textual::uuid),
          entry(URI.class, URI::create),
          entry(Path.class, Path::of),
          entry(Instant.class, Instant::parse),
          entry(OffsetDateTime.class, OffsetDateTime::parse),
          entry(ZonedDateTime.class, ZonedDateTime::parse),
          entry(LocalDateTime.class, LocalDateTime::parse),
          entry(LocalDate.class, LocalDate::parse),
          entry(LocalTime.class, LocalTime::parse),
          entry(OffsetTime.class, OffsetTime::parse),
          entry(YearMonth.class, YearMonth::parse),
          entry(MonthDay.class, MonthDay::parse),
          entry(Year.class, Year::parse),
          entry(Duration.class, Duration::parse),
          entry(Period.class, Period::parse),
          entry(ZoneId.class, ZoneId::of),
          entry(ZoneOffset.class, ZoneOffset::of));

  private Textual() {}

  static boolean isOne(Class<?> type) {
    return PARSERS.containsKey(type);
  }

  /** Path and ZoneId have classes of their own behind them. */
  static boolean isValue(Object value) {
    return isOne(value.getClass()) || value instanceof Path || value instanceof ZoneId;
  }

  /** A Date is a moment, so a local time or date cannot be taken from it without a guess. */
  static boolean takesDate(Class<?> type) {
    return type == Instant.class || type == OffsetDateTime.class || type == ZonedDateTime.class;
  }

  static Object ofDate(Instant moment, Class<?> type) {
    if (type == OffsetDateTime.class) {
      return moment.atOffset(ZoneOffset.UTC);
    }
    return type == ZonedDateTime.class ? moment.atZone(ZoneOffset.UTC) : moment;
  }

  /** Null if the text is not of that type. */
  static @Nullable Object parse(String text, Class<?> type) {
    try {
      return requireNonNull(PARSERS.get(type)).apply(text);
    } catch (DateTimeException | IllegalArgumentException _) {
      return null;
    }
  }

  /** The JDK pads or cuts groups of the wrong length. */
  private static UUID uuid(String text) {
    UUID parsed = UUID.fromString(text);
    if (!parsed.toString().equalsIgnoreCase(text)) {
      throw new IllegalArgumentException(text);
    }
    return parsed;
  }
}
