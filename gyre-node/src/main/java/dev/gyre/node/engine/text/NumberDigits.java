package dev.gyre.node.engine.text;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSNumberObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.gyre.node.locale.Digits;

/** Corrects the last digits of toString(radix) and parseInt, and the spaces that BigInt allows. */
final class NumberDigits {
  private NumberDigits() {}

  static void install(JSRealm realm) {
    Overlay.install(realm.getNumberPrototype(), "toString", new ToString());
    Overlay.install(realm.getGlobalObject(), "BigInt", new ToBigInt());
    Object parseInt = Overlay.install(realm.getGlobalObject(), "parseInt", new ParseInt());
    JSObject.set(realm.getNumberConstructor(), Strings.fromJavaString("parseInt"), parseInt);
  }

  private static final class ToString implements Overlay.Body {
    @Override
    public Object run(Overlay.Call call) {
      boolean isRight = call.self() instanceof Integer || call.argument(0) == Undefined.instance;
      return isRight ? call.proceed() : inRadix(call);
    }

    @TruffleBoundary
    private static Object inRadix(Overlay.Call call) {
      Object self = call.self() instanceof JSNumberObject boxed ? boxed.getNumber() : call.self();
      if (!(self instanceof Number number) || !Double.isFinite(number.doubleValue())) {
        return call.proceed();
      }
      double given = JSRuntime.toDouble(call.argument(0));
      int radix = (int) given;
      return radix == 10 || radix < Character.MIN_RADIX || radix > Character.MAX_RADIX
          ? call.proceedWith(given)
          : Strings.fromJavaString(Digits.format(number.doubleValue(), radix));
    }
  }

  private static final class ParseInt implements Overlay.Body {
    @Override
    public Object run(Overlay.Call call) {
      Object result = call.proceed();
      boolean isRounded = result instanceof Double number && Math.abs(number) >= Digits.INEXACT;
      return isRounded ? again(call.argument(0), call.argument(1)) : result;
    }

    @TruffleBoundary
    private static Object again(Object text, Object radix) {
      return Digits.parse(JSRuntime.toJavaString(text), JSRuntime.toInt32(radix));
    }
  }

  private static final class ToBigInt implements Overlay.Body {
    @Override
    public Object run(Overlay.Call call) {
      return call.argument(0) instanceof TruffleString text
          ? call.proceedWith(trimmed(text))
          : call.proceed();
    }

    @TruffleBoundary
    private static Object trimmed(TruffleString text) {
      return Strings.fromJavaString(Digits.trim(text.toJavaStringUncached()));
    }
  }
}
