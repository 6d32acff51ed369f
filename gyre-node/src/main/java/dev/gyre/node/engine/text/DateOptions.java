package dev.gyre.node.engine.text;

import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads and checks the options of Intl.DateTimeFormat, in the standard's order. */
final class DateOptions {
  /** A part of a date, with each of its styles before the letters of ICU that stand for it. */
  record Field(String name, List<String> stylesAndLetters) {
    Field(String name, String stylesAndLetters) {
      this(name, List.of(stylesAndLetters.split(" ")));
    }

    String letters(String style) {
      return stylesAndLetters.get(stylesAndLetters.indexOf(style) + 1);
    }

    List<String> styles() {
      return Stream.iterate(0, at -> at < stylesAndLetters.size(), at -> at + 2)
          .map(stylesAndLetters::get)
          .toList();
    }
  }

  static final String FRACTION = "fractionalSecondDigits";

  /** A key that is present if the time is shown without having been asked for. */
  static final String DEFAULT_CLOCK = "defaultClock";

  /** Longer letters come first, so that the first to be found in a pattern gives its style. */
  static final List<Field> FIELDS =
      List.of(
          new Field("weekday", "narrow EEEEE long EEEE short E narrow ccccc long cccc short ccc"),
          new Field("era", "narrow GGGGG long GGGG short G"),
          new Field("year", "2-digit yy numeric y"),
          new Field(
              "month",
              "narrow MMMMM long MMMM short MMM 2-digit MM numeric M"
                  + " narrow LLLLL long LLLL short LLL 2-digit LL numeric L"),
          new Field("day", "2-digit dd numeric d"),
          new Field("dayPeriod", "narrow BBBBB narrow bbbbb long BBBB long bbbb short B short b"),
          new Field(
              "hour",
              "2-digit HH numeric H 2-digit hh numeric h 2-digit kk numeric k 2-digit KK numeric K"),
          new Field("minute", "2-digit mm numeric m"),
          new Field("second", "2-digit ss numeric s"),
          new Field(FRACTION, "3 SSS 2 SS 1 S"),
          new Field(
              "timeZoneName",
              "long zzzz short z longOffset OOOO shortOffset O longGeneric vvvv shortGeneric v"));

  private static final List<String> STYLES = List.of("full", "long", "medium", "short");
  private static final List<String> OF_DAY = List.of("weekday", "year", "month", "day");
  private static final List<String> OF_CLOCK =
      List.of("dayPeriod", "hour", "minute", "second", FRACTION);

  private final Object given;
  private final String caller;
  private final Map<String, String> values = new HashMap<>();

  private DateOptions(Object given, String caller) {
    this.given = given == Undefined.instance ? given : JSRuntime.toObject(given);
    this.caller = caller;
  }

  /** The options as text, with the fields that {@code caller} shows by default. */
  static Map<String, String> read(Object given, String caller) {
    DateOptions options = new DateOptions(given, caller);
    options.readAll();
    options.addDefaults();
    return options.values;
  }

  private void readAll() {
    read("localeMatcher", List.of("lookup", "best fit"));
    for (String name : List.of("calendar", "numberingSystem")) {
      read(name, List.of());
      if (!values.getOrDefault(name, "none").matches("\\p{Alnum}{3,8}(-\\p{Alnum}{3,8})*")) {
        throw Errors.createRangeError("Invalid " + name + " : " + values.get(name));
      }
    }
    read("hour12", List.of());
    read("hourCycle", List.of("h11", "h12", "h23", "h24"));
    read("timeZone", List.of());
    FIELDS.forEach(field -> read(field.name(), field.styles()));
    read("formatMatcher", List.of("basic", "best fit"));
    read("dateStyle", STYLES);
    read("timeStyle", STYLES);
  }

  private void read(String name, List<String> allowed) {
    Object value =
        given instanceof JSObject object
            ? JSObject.get((JSDynamicObject) object, Strings.fromJavaString(name))
            : Undefined.instance;
    if (value == Undefined.instance) {
      return;
    }
    String text =
        switch (name) {
          case "hour12" -> String.valueOf(JSRuntime.toBoolean(value));
          case FRACTION -> fractionDigits(JSRuntime.toDouble(value));
          default -> JSRuntime.toJavaString(value);
        };
    if (!allowed.isEmpty() && !allowed.contains(text)) {
      String type = caller.startsWith("to") ? "Date.prototype." : "Intl.";
      throw Errors.createRangeError(
          "Value " + text + " out of range for " + type + caller + " options property " + name);
    }
    values.put(name, text);
  }

  private static String fractionDigits(double count) {
    if (!(count >= 1 && count <= 3)) {
      throw Errors.createRangeError(FRACTION + " value is out of range.");
    }
    return String.valueOf((int) count);
  }

  private void addDefaults() {
    boolean isOnlyDay = caller.equals("toLocaleDateString");
    boolean isOnlyClock = caller.equals("toLocaleTimeString");
    if (values.containsKey("dateStyle") || values.containsKey("timeStyle")) {
      if (FIELDS.stream().map(Field::name).anyMatch(values::containsKey)) {
        throw Errors.createTypeError("Invalid option : option");
      }
      String unfit = isOnlyDay ? "timeStyle" : "dateStyle";
      if ((isOnlyDay || isOnlyClock) && values.containsKey(unfit)) {
        throw Errors.createTypeError("Invalid option : " + unfit);
      }
      return;
    }
    if ((!isOnlyClock && OF_DAY.stream().anyMatch(values::containsKey))
        || (!isOnlyDay && OF_CLOCK.stream().anyMatch(values::containsKey))) {
      return;
    }
    if (!isOnlyClock) {
      List.of("year", "month", "day").forEach(name -> values.put(name, "numeric"));
    }
    if (isOnlyClock || caller.equals("toLocaleString")) {
      List.of("hour", "minute", "second", DEFAULT_CLOCK)
          .forEach(name -> values.put(name, "numeric"));
    }
  }
}
