package dev.gyre.node.engine.text;

import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.util.IntlUtil;
import dev.gyre.node.engine.repair.Internals;
import dev.gyre.node.engine.text.DateOptions.Field;
import dev.gyre.node.locale.Zone;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.graalvm.shadowed.com.ibm.icu.text.DateFormat;
import org.graalvm.shadowed.com.ibm.icu.text.DateIntervalFormat;
import org.graalvm.shadowed.com.ibm.icu.text.DateIntervalInfo.PatternInfo;
import org.graalvm.shadowed.com.ibm.icu.text.DateTimePatternGenerator;
import org.graalvm.shadowed.com.ibm.icu.text.NumberingSystem;
import org.graalvm.shadowed.com.ibm.icu.text.SimpleDateFormat;
import org.graalvm.shadowed.com.ibm.icu.util.Calendar;
import org.graalvm.shadowed.com.ibm.icu.util.GregorianCalendar;
import org.graalvm.shadowed.com.ibm.icu.util.SimpleTimeZone;
import org.graalvm.shadowed.com.ibm.icu.util.TimeZone;
import org.graalvm.shadowed.com.ibm.icu.util.ULocale;
import org.jspecify.annotations.Nullable;

/** Chooses ICU's format for a locale and options, as V8 does. */
final class DatePattern {
  private static final List<String> STYLES = List.of("full", "long", "medium", "short");
  private static final List<String> CYCLES = List.of("h11", "h12", "h23", "h24");
  private static final String HOUR_LETTERS = "KhHk";
  private static final Pattern OFFSET = Pattern.compile("([+-])([01]\\d|2[0-3])(?::?([0-5]\\d))?");
  private static final Pattern QUOTE_OR_HOUR = Pattern.compile("'[^']*'|(d?)([KhHk])");

  /** What resolvedOptions reports. */
  final Map<String, String> resolved = new HashMap<>();

  final SimpleDateFormat format;

  private final Map<String, String> options;
  private final Locale locale;
  private final DateTimePatternGenerator generator;
  private final String cycle;

  /** {@code requested} is a locale that ICU has, with the extensions that were asked for. */
  @SuppressWarnings("JavaUtilDate") // ICU takes no other type.
  DatePattern(Locale requested, Map<String, String> options, Zone local) {
    this.options = options;
    Locale.Builder shown = new Locale.Builder().setLocale(requested.stripExtensions());
    Locale.Builder used = new Locale.Builder().setLocale(requested.stripExtensions());
    extend(shown, used, requested, "ca", "calendar", DatePattern::isCalendar);
    extend(shown, used, requested, "nu", "numberingSystem", IntlUtil::isValidNumberingSystem);
    String asked = requested.getUnicodeLocaleType("hc");
    boolean asksCycle = asked != null && CYCLES.contains(asked);
    locale = (asksCycle ? used.setUnicodeLocaleKeyword("hc", asked) : used).build();
    generator = DateTimePatternGenerator.getInstance(locale);
    cycle = hourCycle();
    if (cycle.equals(asked)) {
      shown.setUnicodeLocaleKeyword("hc", asked);
    }
    boolean isStyled = options.containsKey("dateStyle") || options.containsKey("timeStyle");
    format = isStyled ? styled() : fromSkeleton(skeleton());
    format.setTimeZone(zone(local));
    if (format.getCalendar() instanceof GregorianCalendar calendar
        && calendar.getType().matches("gregorian|iso8601")) {
      calendar.setGregorianChange(new Date(Long.MIN_VALUE));
    }
    resolved.put("locale", shown.build().toLanguageTag());
    resolve(isStyled);
  }

  @SuppressWarnings("deprecation") // ICU so marks what is internal.
  DateIntervalFormat forRanges() {
    Locale.Builder withCycle = new Locale.Builder().setLocale(locale);
    if (resolved.containsKey("hourCycle")) {
      withCycle.setUnicodeLocaleKeyword("hc", cycle);
    }
    DateIntervalFormat ranges =
        DateIntervalFormat.getInstance(
            generator.getSkeleton(format.toPattern()), withCycle.build());
    // Where the ends look alike, ICU joins a missing half into its pattern as the word "null".
    Map<String, PatternInfo> patterns = new HashMap<>(ranges.getRawPatterns());
    patterns
        .values()
        .removeIf(
            halves ->
                (halves.getFirstPart() + "|" + halves.getSecondPart())
                    .matches(".*(null[^|]|[^|]null).*"));
    Internals.set(ranges, "fIntervalPatterns", patterns);
    return ranges;
  }

  /** An option overrides the locale's extension, which is then no longer shown. */
  private void extend(
      Locale.Builder shown,
      Locale.Builder used,
      Locale requested,
      String key,
      String option,
      Predicate<String> isKnown) {
    String extension = requested.getUnicodeLocaleType(key);
    String given = options.getOrDefault(option, "").toLowerCase(Locale.ROOT);
    String chosen = isKnown.test(given) ? given : extension;
    if (chosen != null && isKnown.test(chosen)) {
      used.setUnicodeLocaleKeyword(key, chosen);
      resolved.put(option, key.equals("ca") ? IntlUtil.normalizeCAType(chosen) : chosen);
      if (chosen.equals(extension)) {
        shown.setUnicodeLocaleKeyword(key, chosen);
      }
    }
  }

  private static boolean isCalendar(String name) {
    return !name.isEmpty()
        && Arrays.stream(Calendar.getKeywordValuesForLocale("ca", ULocale.ROOT, false))
            .map(IntlUtil::normalizeCAType)
            .anyMatch(IntlUtil.normalizeCAType(name)::equals);
  }

  private String hourCycle() {
    String usual =
        Objects.requireNonNullElse(
            locale.getUnicodeLocaleType("hc"),
            IntlUtil.toJSHourCycle(generator.getDefaultHourCycle()));
    String hour12 = options.get("hour12");
    if (hour12 == null) {
      return options.getOrDefault("hourCycle", usual);
    } else if (Boolean.parseBoolean(hour12) == usual.startsWith("h1")) {
      return usual;
    }
    return usual.startsWith("h1") ? "h23" : locale.getCountry().equals("JP") ? "h11" : "h12";
  }

  private String hourLetter() {
    return String.valueOf(HOUR_LETTERS.charAt(CYCLES.indexOf(cycle)));
  }

  private String skeleton() {
    StringBuilder skeleton = new StringBuilder();
    for (Field field : DateOptions.FIELDS) {
      String style = options.get(field.name());
      skeleton.append(style == null ? "" : field.letters(style).replace("H", hourLetter()));
    }
    return skeleton.toString();
  }

  private SimpleDateFormat fromSkeleton(String skeleton) {
    String pattern =
        generator.getBestPattern(skeleton, DateTimePatternGenerator.MATCH_HOUR_FIELD_LENGTH);
    if (options.containsKey(DateOptions.DEFAULT_CLOCK)) {
      return new SimpleDateFormat(pattern, locale);
    }
    String inCycle =
        QUOTE_OR_HOUR
            .matcher(pattern)
            .replaceAll(
                found ->
                    found.group(2) == null
                        ? "$0"
                        : (found.group(1).isEmpty() ? "" : "d ") + hourLetter());
    return new SimpleDateFormat(inCycle, locale);
  }

  private SimpleDateFormat styled() {
    int date = STYLES.indexOf(options.getOrDefault("dateStyle", ""));
    int time = STYLES.indexOf(options.getOrDefault("timeStyle", ""));
    SimpleDateFormat usual = (SimpleDateFormat) DateFormat.getDateTimeInstance(date, time, locale);
    String skeleton = generator.getSkeleton(usual.toPattern());
    return time == DateFormat.NONE || skeleton.contains(hourLetter())
        ? usual
        : fromSkeleton(skeleton.replaceAll("[abB]", "").replaceAll("[KhHk]", hourLetter()));
  }

  private TimeZone zone(Zone local) {
    String name = options.get("timeZone");
    if (name == null) {
      report(local.id());
      return new IcuZone(local);
    }
    Matcher offset = OFFSET.matcher(name);
    if (offset.matches()) {
      String minutes = Objects.requireNonNullElse(offset.group(3), "00");
      int size = (Integer.parseInt(offset.group(2)) * 60 + Integer.parseInt(minutes)) * 60_000;
      String id = (size == 0 ? "+" : offset.group(1)) + offset.group(2) + ":" + minutes;
      resolved.put("timeZone", id);
      return new SimpleTimeZone(id.startsWith("-") ? -size : size, "GMT" + id);
    }
    String id = spellingOf(name);
    if (id == null) {
      throw Errors.createRangeError("Invalid time zone specified: " + name);
    }
    report(id);
    return Zone.named(id).<TimeZone>map(IcuZone::new).orElseGet(() -> TimeZone.getTimeZone(id));
  }

  /** A name may be given in any case. The JDK knows the newest zones, and ICU some old names. */
  private static @Nullable String spellingOf(String name) {
    return ZoneId.getAvailableZoneIds().stream()
        .filter(name::equalsIgnoreCase)
        .findAny()
        .or(
            () ->
                Arrays.stream(TimeZone.getAvailableIDs()).filter(name::equalsIgnoreCase).findAny())
        .orElse(null);
  }

  private void report(String zone) {
    if (!zone.isEmpty()) {
      String canonical = Objects.requireNonNullElse(TimeZone.getCanonicalID(zone), zone);
      resolved.put("timeZone", canonical.matches("Etc/(UTC|GMT)") ? "UTC" : canonical);
    }
  }

  private void resolve(boolean isStyled) {
    resolved.putIfAbsent("calendar", IntlUtil.normalizeCAType(format.getCalendar().getType()));
    resolved.putIfAbsent("numberingSystem", NumberingSystem.getInstance(locale).getName());
    if (options.containsKey("hour") || options.containsKey("timeStyle")) {
      resolved.put("hourCycle", cycle);
    }
    for (String style : List.of("dateStyle", "timeStyle")) {
      resolved.compute(style, (_, _) -> options.get(style));
    }
    for (Field field : isStyled ? List.<Field>of() : DateOptions.FIELDS) {
      List<String> pairs = field.stylesAndLetters();
      for (int at = 0; at < pairs.size(); at += 2) {
        if (format.toPattern().contains(pairs.get(at + 1))) {
          resolved.putIfAbsent(field.name(), pairs.get(at));
        }
      }
    }
    if (!options.containsKey("era")) {
      resolved.remove("era");
    }
  }
}
