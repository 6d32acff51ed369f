package dev.gyre.node.locale;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The locale and time zone of one thread of a program. Other threads may only copy it. */
public final class Region {
  private static final List<String> LOCALE_VARIABLES = List.of("LC_ALL", "LC_MESSAGES", "LANG");

  private final String locale;
  private volatile @Nullable String zoneVariable;
  private volatile boolean isZoneAssigned;

  /** Found on first use, since the zone database is slow to load. */
  private @Nullable Zone zone;

  private Region(String locale, @Nullable String zoneVariable) {
    this.locale = locale;
    this.zoneVariable = zoneVariable;
  }

  /** Where the variables say nothing, it has the JVM's defaults. */
  public static Region of(Map<String, String> environment) {
    return new Region(localeOf(environment), environment.get("TZ"));
  }

  /** For a worker, which starts with the zone that its parent has by then. */
  public Region copy() {
    Region copy = new Region(locale, zoneVariable);
    copy.isZoneAssigned = isZoneAssigned;
    return copy;
  }

  /** A language tag, such as "sv-SE". */
  public String locale() {
    return locale;
  }

  public Zone zone() {
    if (zone == null) {
      String variable = zoneVariable;
      if (variable != null) {
        zone = Zone.ofVariable(variable);
      } else {
        zone = isZoneAssigned ? Zone.ofMachine() : Zone.ofJvm();
      }
    }
    return zone;
  }

  /** Takes the new value of TZ, or null if it was deleted. */
  public void assignZone(@Nullable String variable) {
    zoneVariable = variable;
    isZoneAssigned = true;
    zone = null;
  }

  private static String localeOf(Map<String, String> environment) {
    for (String variable : LOCALE_VARIABLES) {
      String name = environment.get(variable);
      if (name != null) {
        return tagOf(name);
      }
    }
    // The JVM has plain English where it was started in the C locale.
    Locale jvm = Locale.getDefault();
    return jvm.equals(Locale.ENGLISH) ? "en-US" : jvm.toLanguageTag();
  }

  /** From the form language_TERRITORY.codeset@modifier. */
  private static String tagOf(String name) {
    String[] parts = name.split("@", 2);
    String base = parts[0].split("\\.", 2)[0];
    if (base.equals("C") || base.equals("POSIX")) {
      return "en-US";
    }
    String tag = base.replace('_', '-');
    return Locale.forLanguageTag(parts.length == 2 ? tag + "-" + parts[1] : tag).toLanguageTag();
  }
}
