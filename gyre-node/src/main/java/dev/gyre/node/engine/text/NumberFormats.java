package dev.gyre.node.engine.text;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.js.runtime.BigInt;
import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSBigIntObject;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSNumberObject;
import com.oracle.truffle.js.runtime.builtins.intl.JSNumberFormat;
import com.oracle.truffle.js.runtime.builtins.intl.JSNumberFormatObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.gyre.node.engine.repair.Internals;
import org.graalvm.shadowed.com.ibm.icu.number.LocalizedNumberFormatter;
import org.graalvm.shadowed.com.ibm.icu.number.LocalizedNumberRangeFormatter;
import org.graalvm.shadowed.com.ibm.icu.number.NumberRangeFormatter;
import org.graalvm.shadowed.com.ibm.icu.text.DecimalFormatSymbols;
import org.graalvm.shadowed.com.ibm.icu.text.NumberingSystem;
import org.graalvm.shadowed.com.ibm.icu.util.Currency;

/** Corrects the formats that Intl.NumberFormat and toLocaleString make from their options. */
final class NumberFormats implements Overlay.Body {
  private static final int USUAL_FRACTION_DIGITS = 3;

  private NumberFormats() {}

  static void install(JSRealm realm) {
    NumberFormats formats = new NumberFormats();
    Object intl = member(realm.getGlobalObject(), "Intl");
    Overlay.install((JSDynamicObject) intl, "NumberFormat", formats);
    Overlay.install(realm.getNumberPrototype(), "toLocaleString", formats);
    Overlay.install(realm.getBigIntPrototype(), "toLocaleString", formats);
  }

  @Override
  @TruffleBoundary
  public Object run(Overlay.Call call) {
    if (!(call.argument(1) instanceof JSObject options)) {
      return call.proceed();
    } else if (call.name().equals("NumberFormat")) {
      return corrected((JSNumberFormatObject) call.proceed(), options, call.realm());
    }
    Object number = call.self() instanceof JSNumberObject boxed ? boxed.getNumber() : call.self();
    number = number instanceof JSBigIntObject boxed ? boxed.getBigIntValue() : number;
    if (!(number instanceof Number || number instanceof BigInt)) {
      return call.proceed();
    }
    Object[] arguments = {call.argument(0), options};
    Object format = JSFunction.construct(call.realm().getNumberFormatConstructor(), arguments);
    return JSNumberFormat.format(
        corrected((JSNumberFormatObject) format, options, call.realm()), number);
  }

  private static JSNumberFormatObject corrected(
      JSNumberFormatObject format, JSObject options, JSRealm realm) {
    JSNumberFormat.InternalState state = format.getInternalState();
    JSObject resolved = JSNumberFormat.resolvedOptions(realm.getContext(), realm, format);
    // Unlike the standard, V8 does not let an increment lower the usual most digits of a fraction.
    if (JSRuntime.toInt32(member(resolved, "roundingIncrement")) != 1
        && member(options, "maximumFractionDigits") == Undefined.instance
        && state.getMinimumFractionDigits() < usualDigits(state, resolved)) {
      throw Errors.createRangeError("maximumFractionDigits value is out of range.");
    }
    if (is(resolved, "currencyDisplay", "name")) {
      dropCurrencyPattern(state);
    }
    if (is(resolved, "signDisplay", "never") && is(resolved, "currencySign", "accounting")) {
      state.setCurrencySign("standard");
    }
    return format;
  }

  private static int usualDigits(JSNumberFormat.InternalState state, JSObject resolved) {
    return switch (state.getStyle()) {
      case "currency" ->
          is(resolved, "notation", "standard")
              ? Currency.getInstance(state.getCurrency()).getDefaultFractionDigits()
              : USUAL_FRACTION_DIGITS;
      case "percent" -> 0;
      default -> USUAL_FRACTION_DIGITS;
    };
  }

  /** A few locales, such as Turkish, have a pattern for the symbol that makes ICU fail on names. */
  @SuppressWarnings("deprecation") // ICU so marks what is internal.
  private static void dropCurrencyPattern(JSNumberFormat.InternalState state) {
    DecimalFormatSymbols symbols =
        DecimalFormatSymbols.forNumberingSystem(
            state.getJavaLocale(), NumberingSystem.getInstanceByName(state.getNumberingSystem()));
    symbols.setCurrency(Currency.getInstance(state.getCurrency()));
    if (symbols.getCurrencyPattern() == null) {
      return;
    }
    Internals.set(symbols, "currencyPattern", null);
    LocalizedNumberFormatter positive = state.getNumberFormatter(false).symbols(symbols);
    LocalizedNumberFormatter negative = state.getNumberFormatter(true).symbols(symbols);
    Internals.set(state, "positiveNumberFormatter", positive);
    Internals.set(state, "negativeNumberFormatter", negative);
    LocalizedNumberRangeFormatter ranges = NumberRangeFormatter.withLocale(state.getJavaLocale());
    Internals.set(
        state,
        "numberRangeFormatter",
        new LocalizedNumberRangeFormatter[] {
          ranges.numberFormatterBoth(negative.withoutLocale()),
          ranges
              .numberFormatterFirst(negative.withoutLocale())
              .numberFormatterSecond(positive.withoutLocale()),
          ranges.numberFormatterBoth(positive.withoutLocale())
        });
  }

  private static boolean is(JSObject resolved, String name, String value) {
    return JSRuntime.toJavaString(member(resolved, name)).equals(value);
  }

  private static Object member(JSDynamicObject holder, String name) {
    return JSObject.get(holder, Strings.fromJavaString(name));
  }
}
