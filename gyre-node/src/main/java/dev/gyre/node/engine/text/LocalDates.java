package dev.gyre.node.engine.text;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSDate;
import com.oracle.truffle.js.runtime.builtins.JSDateObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import dev.gyre.node.locale.DateParser;
import dev.gyre.node.locale.Region;
import java.time.LocalDate;
import java.util.List;

/**
 * All of Date that depends on the local zone. The engine's own has one zone for good, errs near a
 * change of standard time, and parses and prints by other rules than V8.
 */
final class LocalDates {
  /** The fields of a date, from the greatest. A setter takes several from its own on. */
  private static final List<String> FIELDS =
      List.of("FullYear", "Month", "Date", "Hours", "Minutes", "Seconds", "Milliseconds");

  private static final int FIRST_OF_CLOCK = 3;
  private static final List<String> OTHERS =
      List.of(
          "getDay",
          "getYear",
          "setYear",
          "getTimezoneOffset",
          "toString",
          "toDateString",
          "toTimeString",
          "toUTCString");

  private final Region region;
  private final DateText text;

  private LocalDates(Region region) {
    this.region = region;
    text = new DateText(region);
  }

  static void install(JSRealm realm, Region region) {
    LocalDates dates = new LocalDates(region);
    JSDynamicObject prototype = realm.getDatePrototype();
    JSDynamicObject type = Overlay.install(realm.getGlobalObject(), "Date", dates.new Creation());
    Overlay.install(type, "parse", dates.new Parsing());
    for (int field = 0; field < FIELDS.size(); field++) {
      Overlay.Body body = dates.new Method(field);
      Overlay.install(prototype, "get".concat(FIELDS.get(field)), body);
      Overlay.install(prototype, "set".concat(FIELDS.get(field)), body);
    }
    for (String name : OTHERS) {
      Overlay.install(prototype, name, dates.new Method(0));
    }
  }

  private final class Creation implements Overlay.Body {
    @Override
    public Object run(Overlay.Call call) {
      if (!call.isNew()) {
        return now(call);
      }
      boolean isInstant =
          call.count() == 0 || (call.count() == 1 && call.argument(0) instanceof Number);
      return isInstant ? call.proceed() : call.proceedWith(timeOf(call));
    }
  }

  private final class Parsing implements Overlay.Body {
    @Override
    @TruffleBoundary
    public Object run(Overlay.Call call) {
      return JSDate.timeClip(DateParser.parse(JSRuntime.toJavaString(call.argument(0)), region));
    }
  }

  private final class Method implements Overlay.Body {
    private final int field;

    Method(int field) {
      this.field = field;
    }

    @Override
    @TruffleBoundary
    public Object run(Overlay.Call call) {
      if (!(call.self() instanceof JSDateObject date)) {
        return call.proceed();
      } else if (call.name().startsWith("set")) {
        return set(date, field, call);
      } else if (Double.isNaN(date.getTimeMillis())) {
        return call.proceed();
      }
      long time = (long) date.getTimeMillis();
      if (call.name().startsWith("to")) {
        return Strings.fromJavaString(text.of(time, call.name()));
      }
      int offset = region.zone().offsetAt(time);
      return switch (call.name()) {
        case "getTimezoneOffset" -> -offset / JSDate.MS_PER_MINUTE;
        case "getDay" -> (int) JSDate.weekDay((double) (time + offset));
        case "getYear" -> (int) fieldsOf(time + offset)[0] - 1900;
        default -> (int) fieldsOf(time + offset)[field];
      };
    }
  }

  @TruffleBoundary
  private Object now(Overlay.Call call) {
    return Strings.fromJavaString(text.of(call.realm().currentTimeMillis(), "toString"));
  }

  @TruffleBoundary
  private double timeOf(Overlay.Call call) {
    if (call.count() > 1) {
      double[] fields = {0, 0, 1, 0, 0, 0, 0};
      for (int field = 0; field < Math.min(call.count(), fields.length); field++) {
        fields[field] = JSRuntime.toDouble(call.argument(field));
      }
      fields[0] = withCentury(fields[0]);
      return timeOf(fields);
    } else if (call.argument(0) instanceof JSDateObject date) {
      return date.getTimeMillis();
    }
    Object value = JSRuntime.toPrimitive(call.argument(0));
    return value instanceof TruffleString string
        ? DateParser.parse(string.toJavaStringUncached(), region)
        : JSRuntime.toDouble(value);
  }

  private double set(JSDateObject date, int first, Overlay.Call call) {
    double time = date.getTimeMillis();
    double[] fields =
        fieldsOf(Double.isNaN(time) ? 0 : (long) time + region.zone().offsetAt((long) time));
    boolean isShortYear = call.name().equals("setYear");
    int most = isShortYear ? 1 : (first < FIRST_OF_CLOCK ? FIRST_OF_CLOCK : fields.length) - first;
    for (int index = 0; index < Math.clamp(call.count(), 1, most); index++) {
      fields[first + index] = JSRuntime.toDouble(call.argument(index));
    }
    fields[0] = isShortYear ? withCentury(fields[0]) : fields[0];
    // Only a year makes an invalid date valid again.
    return Double.isNaN(time) && first > 0 ? time : JSDate.setTime(date, timeOf(fields));
  }

  private double timeOf(double[] fields) {
    double local =
        JSDate.makeDate(
            JSDate.makeDay(fields[0], fields[1], fields[2]),
            JSDate.makeTime(fields[3], fields[4], fields[5], fields[6]));
    return Math.abs(local) <= JSDate.MAX_DATE + JSDate.MS_PER_DAY
        ? local - region.zone().offsetAtLocal((long) local)
        : Double.NaN;
  }

  private static double[] fieldsOf(long local) {
    LocalDate day = LocalDate.ofEpochDay(Math.floorDiv(local, JSDate.MS_PER_DAY));
    int clock = Math.floorMod(local, JSDate.MS_PER_DAY);
    int hours = clock / 3_600_000;
    int minutes = clock / 60_000 % 60;
    int seconds = clock / 1000 % 60;
    return new double[] {
      day.getYear(),
      day.getMonthValue() - 1,
      day.getDayOfMonth(),
      hours,
      minutes,
      seconds,
      clock % 1000
    };
  }

  private static double withCentury(double year) {
    return year > -1 && year < 100 ? 1900 + (int) year : year;
  }
}
