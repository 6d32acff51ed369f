package dev.gyre.node.engine.text;

import com.oracle.truffle.js.runtime.JSRealm;
import dev.gyre.node.locale.Region;

/** Gives a new scope V8's results where dates and numbers become text, or are read from it. */
public final class TextBuiltins {
  private TextBuiltins() {}

  public static void install(JSRealm scope, Region region) {
    LocalDates.install(scope, region);
    DateFormats.install(scope, region);
    NumberDigits.install(scope);
    NumberFormats.install(scope);
    Collation.install(scope);
  }
}
