package dev.gyre.node.engine.text;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSDateObject;
import com.oracle.truffle.js.runtime.builtins.intl.JSDateTimeFormat;
import com.oracle.truffle.js.runtime.builtins.intl.JSDateTimeFormatObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import com.oracle.truffle.js.runtime.util.IntlUtil;
import dev.gyre.node.engine.repair.Internals;
import dev.gyre.node.locale.Region;
import dev.gyre.node.locale.Zone;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.WeakHashMap;

/**
 * Intl.DateTimeFormat and Date's toLocale methods. The engine still does the formatting, but with
 * the pattern that {@link DatePattern} chooses.
 */
final class DateFormats implements Overlay.Body {
  /** ICU takes far longer to make a format than to use it. */
  private static final int MAX_KEPT = 32;

  private record Request(List<String> locales, Map<String, String> options, Zone zone) {}

  private final Region region;
  private final Object canonicalLocales;
  private final SequencedMap<Request, DatePattern> kept = new LinkedHashMap<>(16, 0.75f, true);

  /** The formats that have not yet been used for a range, which few are. */
  private final Map<JSDateTimeFormat.InternalState, DatePattern> withoutRanges =
      new WeakHashMap<>();

  private DateFormats(Region region, Object canonicalLocales) {
    this.region = region;
    this.canonicalLocales = canonicalLocales;
  }

  static void install(JSRealm realm, Region region) {
    JSDynamicObject intl = (JSDynamicObject) member(realm.getGlobalObject(), "Intl");
    DateFormats formats = new DateFormats(region, member(intl, "getCanonicalLocales"));
    Overlay.install(intl, "DateTimeFormat", formats);
    for (String name : List.of("formatRange", "formatRangeToParts")) {
      Overlay.install(realm.getDateTimeFormatPrototype(), name, formats);
    }
    for (String name : List.of("toLocaleString", "toLocaleDateString", "toLocaleTimeString")) {
      Overlay.install(realm.getDatePrototype(), name, formats);
    }
  }

  @Override
  @TruffleBoundary
  public Object run(Overlay.Call call) {
    if (call.name().equals("DateTimeFormat")) {
      return create(call);
    } else if (call.name().startsWith("formatRange")) {
      return range(call);
    } else if (call.self() instanceof JSDateObject date && !Double.isNaN(date.getTimeMillis())) {
      String text = patternFor(call).format.format(date.getTimeMillis());
      return Strings.fromJavaString(text.replace('\u202f', ' '));
    }
    return call.proceed();
  }

  private Object create(Overlay.Call call) {
    JSRealm realm = call.realm();
    JSDynamicObject prototype =
        member((JSDynamicObject) call.newTarget(), "prototype") instanceof JSObject own
            ? own
            : realm.getDateTimeFormatPrototype();
    DatePattern pattern = patternFor(call);
    JSDateTimeFormatObject created = JSDateTimeFormat.create(realm.getContext(), realm, prototype);
    JSDateTimeFormat.InternalState state = created.getInternalState();
    pattern.resolved.forEach(
        (name, value) ->
            Internals.set(
                state, name, name.equals(DateOptions.FRACTION) ? Integer.valueOf(value) : value));
    Internals.set(state, "dateFormat", pattern.format);
    Internals.set(state, "initialized", true);
    withoutRanges.put(state, pattern);
    return created;
  }

  private Object range(Overlay.Call call) {
    if (call.self() instanceof JSDateTimeFormatObject format) {
      DatePattern pattern = withoutRanges.remove(format.getInternalState());
      if (pattern != null) {
        Internals.set(format.getInternalState(), "dateIntervalFormat", pattern.forRanges());
      }
    }
    return call.proceed();
  }

  private DatePattern patternFor(Overlay.Call call) {
    List<String> locales = locales(call.argument(0));
    Request request =
        new Request(locales, DateOptions.read(call.argument(1), call.name()), region.zone());
    DatePattern pattern = kept.get(request);
    if (pattern == null) {
      Locale locale =
          IntlUtil.selectedLocale(call.realm().getContext(), locales.toArray(String[]::new));
      pattern = new DatePattern(locale, request.options, request.zone);
      kept.put(request, pattern);
      if (kept.size() > MAX_KEPT) {
        kept.pollFirstEntry();
      }
    }
    return pattern;
  }

  private List<String> locales(Object given) {
    if (given == Undefined.instance) {
      return List.of();
    }
    Object tags = JSRuntime.call(canonicalLocales, Undefined.instance, new Object[] {given});
    return JSRuntime.createListFromArrayLikeAllowSymbolString(tags).stream()
        .map(JSRuntime::toJavaString)
        .toList();
  }

  private static Object member(JSDynamicObject holder, String name) {
    return JSObject.get(holder, Strings.fromJavaString(name));
  }
}
