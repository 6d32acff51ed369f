package dev.gyre.node.engine.repair;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.profiles.BranchProfile;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.builtins.StringPrototypeBuiltins;
import com.oracle.truffle.js.nodes.function.JSBuiltin;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.objects.Undefined;
import org.jspecify.annotations.Nullable;

/**
 * The methods that cut a string. Unless a text is all ASCII the engine reads each slice of it to
 * the end, so a parser that eats it from the front takes quadratic time. See {@link Substrings}.
 */
final class LongSlice extends RepairedBuiltin {
  private static final int LONG = 512;

  private enum Cut {
    SLICE("slice"),
    SUBSTRING("substring"),
    SUBSTR("substr"),
    TRIM("trim"),
    TRIM_START("trimStart"),
    TRIM_END("trimEnd");

    private final String method;

    Cut(String method) {
      this.method = method;
    }
  }

  private final Cut cut;
  private final BranchProfile sawLongText = BranchProfile.create();

  private LongSlice(JSContext language, JSBuiltin builtin, Cut cut) {
    super(language, builtin);
    this.cut = cut;
  }

  static void install(JSRealm realm) {
    for (Cut cut : Cut.values()) {
      new LongSlice(realm.getContext(), find(StringPrototypeBuiltins.BUILTINS, cut.method), cut)
          .replaceOriginal(realm);
    }
  }

  @Override
  RepairedBuiltin fresh() {
    return new LongSlice(getContext(), getBuiltin(), cut);
  }

  @Override
  public Object execute(VirtualFrame frame) {
    TruffleString result = cutIfLong(frame.getArguments(), cut, sawLongText);
    return result != null ? result : original().execute(frame);
  }

  @Override
  public @Nullable Inlined tryCreateInlined() {
    Inlined engine = original().tryCreateInlined();
    return engine == null ? null : new AtCallSite(engine, cut);
  }

  private static @Nullable TruffleString cutIfLong(
      Object[] call, Cut cut, BranchProfile sawLongText) {
    if (JSArguments.getThisObject(call) instanceof TruffleString text
        && Strings.length(text) > LONG
        && text.getCodeRangeImpreciseUncached(TruffleString.Encoding.UTF_16)
            != TruffleString.CodeRange.ASCII) {
      sawLongText.enter();
      return cut(text, cut, argument(call, 0), argument(call, 1));
    }
    return null;
  }

  /** Null if converting a position could run the program's code, or throw. */
  @TruffleBoundary
  private static @Nullable TruffleString cut(
      TruffleString text, Cut cut, Object first, Object second) {
    if (!isPlain(first) || !isPlain(second)) {
      return null;
    }
    int length = Strings.length(text);
    long start = position(first, 0);
    long end = position(second, length);
    return switch (cut) {
      case SLICE -> Substrings.of(text, fromEitherEnd(start, length), fromEitherEnd(end, length));
      case SUBSTRING ->
          Substrings.of(
              text,
              Math.clamp(Math.min(start, end), 0, length),
              Math.clamp(Math.max(start, end), 0, length));
      case SUBSTR -> {
        int from = fromEitherEnd(start, length);
        yield Substrings.of(text, from, from + Math.clamp(end, 0, length - from));
      }
      case TRIM -> Substrings.of(text, firstVisible(text), endOfVisible(text));
      case TRIM_START -> Substrings.of(text, firstVisible(text), length);
      case TRIM_END -> Substrings.of(text, 0, endOfVisible(text));
    };
  }

  @SuppressWarnings("ReferenceEquality") // There is one undefined.
  private static boolean isPlain(Object position) {
    return position == Undefined.instance
        || position instanceof Integer
        || position instanceof Double;
  }

  private static long position(Object given, int otherwise) {
    return given instanceof Number number ? number.longValue() : otherwise;
  }

  private static int fromEitherEnd(long position, int length) {
    return Math.clamp(position < 0 ? length + position : position, 0, length);
  }

  private static int firstVisible(TruffleString text) {
    int at = 0;
    while (at < Strings.length(text)
        && JSRuntime.isWhiteSpaceOrLineTerminator(Strings.charAt(text, at))) {
      at++;
    }
    return at;
  }

  private static int endOfVisible(TruffleString text) {
    int at = Strings.length(text);
    while (at > 0 && JSRuntime.isWhiteSpaceOrLineTerminator(Strings.charAt(text, at - 1))) {
      at--;
    }
    return at;
  }

  /** The engine runs some of these methods in their caller, without a call. */
  private static final class AtCallSite extends Node implements Inlined {
    private final Cut cut;
    private final BranchProfile sawLongText = BranchProfile.create();
    @Child private Inlined engine;

    AtCallSite(Inlined engine, Cut cut) {
      this.engine = engine;
      this.cut = cut;
    }

    @Override
    public Object callInlined(Object[] call) {
      TruffleString result = cutIfLong(call, cut, sawLongText);
      return result != null ? result : engine.callInlined(call);
    }
  }
}
