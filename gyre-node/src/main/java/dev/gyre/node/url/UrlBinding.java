package dev.gyre.node.url;

import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.DomainNames;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.errors.JsError;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** URLs, which JavaScript holds as the list of their properties. What is invalid is undefined. */
public final class UrlBinding {
  private UrlBinding() {}

  public static void install(Exports exports) {
    exports.function("parse", a -> ifValid(() -> parse(a)));
    exports.function(
        "set",
        a -> UrlSetters.set(Url.parse(a.string(0), null), a.string(1), a.string(2)).properties());
    exports.function("toAscii", a -> ifValid(() -> Hosts.parse(a.string(0), true)));
    exports.function("mapDomain", a -> DomainNames.toAscii(a.string(0)).orElse(null));
    exports.function("toUnicode", a -> DomainNames.toUnicode(a.string(0)));
    exports.function("encodeForm", a -> PercentEncoding.FORM.encode(a.string(0)));
    exports.function("encodePath", a -> PercentEncoding.FILE_PATH.encode(a.string(0)));
    exports.function("decode", a -> PercentEncoding.decode(a.string(0)));
    exports.function("escapePattern", a -> ComponentPattern.escaped(a.string(0)));
    exports.function("compilePattern", UrlBinding::compilePattern);
    exports.function(
        "splitPattern",
        a -> PatternText.split(a.string(0), protocol -> a.value(1).call(protocol).isTruthy()));
  }

  /** (pattern, delimiter, the function that spells fixed text) */
  private static Object compilePattern(Arguments a) {
    try {
      return new ComponentPattern(
              a.string(0), a.string(1), text -> a.value(2).call(text).toString())
          .describe();
    } catch (IllegalArgumentException malformed) {
      throw new JsError(JsError.Type.TYPE_ERROR, String.valueOf(malformed.getMessage()));
    }
  }

  private static List<String> parse(Arguments arguments) {
    Url base = arguments.isAbsent(1) ? null : Url.parse(arguments.string(1), null);
    return Url.parse(arguments.string(0), base).properties();
  }

  private static @Nullable Object ifValid(Supplier<Object> parsing) {
    try {
      return parsing.get();
    } catch (InvalidUrlException _) {
      return null;
    }
  }
}
