package dev.gyre.node.locale;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A time zone. Times and offsets are in milliseconds.
 *
 * @param id its name in the time zone database, or empty if it has none
 */
public record Zone(String id, ZoneRules rules) {
  private static final Pattern NAME = Pattern.compile("[^\\d,]*\\d{0,2}");
  private static final Pattern HOURS_WEST = Pattern.compile("[A-Za-z]{3,}([+-]?\\d+)");
  private static final String DATABASE = "zoneinfo/";
  private static final int MAX_HOURS = 18;

  /** Reads a value of TZ. Like Node, it takes the machine's zone for rules that are spelt out. */
  public static Zone ofVariable(String value) {
    String name = value.replaceFirst("^:?(posix/|right/)?", "");
    if (name.equals(":") || name.equals("/etc/localtime")) {
      return ofMachine();
    }
    Optional<Zone> known = named(name.startsWith("/") ? nameOfFile(name) : name);
    if (known.isPresent() || !NAME.matcher(name).matches()) {
      return known.orElseGet(Zone::ofMachine);
    }
    Matcher posix = HOURS_WEST.matcher(name);
    int hours = posix.matches() ? -Integer.parseInt(posix.group(1)) : 0;
    return new Zone("", ZoneOffset.ofHours(Math.clamp(hours, -MAX_HOURS, MAX_HOURS)).getRules());
  }

  /** The JVM's default will not do, since it follows the TZ with which the JVM was started. */
  public static Zone ofMachine() {
    try {
      String file = Files.readSymbolicLink(Path.of("/etc/localtime")).toString();
      return named(nameOfFile(file)).orElseGet(Zone::ofJvm);
    } catch (IOException _) {
      return ofJvm();
    }
  }

  public static Zone ofJvm() {
    ZoneId zone = ZoneId.systemDefault();
    return new Zone(zone.getId(), zone.getRules());
  }

  public static Optional<Zone> named(String name) {
    // The JDK keeps these three of the database's names among its own abbreviations.
    boolean isShort = name.equals("EST") || name.equals("MST") || name.equals("HST");
    return isShort || ZoneId.getAvailableZoneIds().contains(name)
        ? Optional.of(new Zone(name, ZoneId.of(name, ZoneId.SHORT_IDS).getRules()))
        : Optional.empty();
  }

  public int offsetAt(long time) {
    return rules.getOffset(Instant.ofEpochMilli(time)).getTotalSeconds() * 1000;
  }

  /** A time that the clocks skip or repeat has the offset from before they change. */
  public int offsetAtLocal(long local) {
    LocalDateTime time = LocalDateTime.ofEpochSecond(Math.floorDiv(local, 1000), 0, ZoneOffset.UTC);
    ZoneOffsetTransition change = rules.getTransition(time);
    return (change == null ? rules.getOffset(time) : change.getOffsetBefore()).getTotalSeconds()
        * 1000;
  }

  private static String nameOfFile(String path) {
    int at = path.lastIndexOf(DATABASE);
    return at < 0 ? path : path.substring(at + DATABASE.length()).replaceFirst("^posix/", "");
  }
}
