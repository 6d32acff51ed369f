package dev.gyre.node.engine.text;

import dev.gyre.node.locale.Region;
import dev.gyre.node.locale.Zone;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The text of Date's toString and its kin. */
final class DateText {
  private static final String WEEKDAYS = "MonTueWedThuFriSatSun";
  private static final String MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";

  private record Names(Zone zone, String standard, String summer) {}

  private final Region region;
  private @Nullable Names names;

  DateText(Region region) {
    this.region = region;
  }

  String of(long time, String method) {
    int offset = method.equals("toUTCString") ? 0 : region.zone().offsetAt(time);
    LocalDateTime local = fieldsOf(time + offset);
    String weekday = WEEKDAYS.substring(3 * (local.getDayOfWeek().getValue() - 1)).substring(0, 3);
    String month = MONTHS.substring(3 * (local.getMonthValue() - 1)).substring(0, 3);
    String day = padded(local.getDayOfMonth(), 2);
    String year = (local.getYear() < 0 ? "-" : "") + padded(Math.abs(local.getYear()), 4);
    String date = String.join(" ", weekday, month, day, year);
    String clock =
        String.join(
            ":",
            padded(local.getHour(), 2),
            padded(local.getMinute(), 2),
            padded(local.getSecond(), 2));
    return switch (method) {
      case "toUTCString" -> String.join(" ", weekday + ",", day, month, year, clock, "GMT");
      case "toDateString" -> date;
      case "toTimeString" -> clock + zoneText(time, offset);
      default -> date + " " + clock + zoneText(time, offset);
    };
  }

  private String zoneText(long time, int offset) {
    Zone zone = region.zone();
    if (names == null || !names.zone.equals(zone)) {
      Locale locale = Locale.forLanguageTag(region.locale());
      names =
          new Names(zone, IcuZone.nameOf(zone, false, locale), IcuZone.nameOf(zone, true, locale));
    }
    boolean isSummer = zone.rules().isDaylightSavings(Instant.ofEpochMilli(inRecentYear(time)));
    int minutes = Math.abs(offset) / 60_000;
    return (offset <= -60_000 ? " GMT-" : " GMT+")
        + padded(minutes / 60 * 100 + minutes % 60, 4)
        + " ("
        + (isSummer ? names.summer : names.standard)
        + ")";
  }

  /**
   * Outside of 1970 to 2038, V8 names the zone as in a year from 2008 on with the same calendar.
   */
  private static long inRecentYear(long time) {
    if (time >= 0 && time <= Integer.MAX_VALUE * 1000L) {
      return time;
    }
    LocalDateTime fields = fieldsOf(time);
    LocalDate newYear = fields.toLocalDate().withDayOfYear(1);
    // 2012 and 2023 start on a Sunday, and 12 years on a year of that kind starts a day later.
    int sinceCycle = (newYear.isLeapYear() ? 4 : 15) + 12 * newYear.getDayOfWeek().getValue();
    return fields.withYear(2008 + sinceCycle % 28).toInstant(ZoneOffset.UTC).toEpochMilli();
  }

  private static LocalDateTime fieldsOf(long time) {
    return LocalDateTime.ofEpochSecond(Math.floorDiv(time, 1000), 0, ZoneOffset.UTC);
  }

  private static String padded(int number, int width) {
    String digits = Integer.toString(number);
    return "0".repeat(Math.max(0, width - digits.length())) + digits;
  }
}
