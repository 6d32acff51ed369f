package dev.gyre.node.engine.repair;

import static com.oracle.truffle.api.strings.TruffleString.Encoding.UTF_16;

import com.oracle.truffle.api.strings.AbstractTruffleString;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.api.strings.TruffleString.CodeRange;
import com.oracle.truffle.js.runtime.Strings;
import java.lang.invoke.MethodHandle;

/**
 * Cuts a string in time that depends on the shorter of what is kept and what is dropped. The engine
 * wants to know a string's widest kind of character and its count of code points. Both follow from
 * the whole and the dropped ends, unless those ends hold a character of the widest kind.
 */
public final class Substrings {
  private static final MethodHandle RANGE =
      Internals.method(AbstractTruffleString.class, "codeRange");
  private static final MethodHandle CREATE =
      Internals.method(
          TruffleString.class,
          "createFromByteArray",
          byte[].class, // the characters
          int.class, // their offset, in bytes
          int.class, // their count
          int.class, // the stride: 0 for one byte each, 1 for two
          TruffleString.Encoding.class,
          int.class, // the count of code points
          int.class, // the widest kind
          boolean.class);

  private Substrings() {}

  static TruffleString of(TruffleString text, int start, int end) {
    int kept = end - start;
    int length = Strings.length(text);
    if (kept <= length / 2 || kept == length) {
      return byReading(text, start, end);
    }
    TruffleString head = byReading(text, 0, start);
    TruffleString tail = byReading(text, end, length);
    CodeRange whole = text.getCodeRangeUncached(UTF_16);
    int codePoints = codePoints(text) - codePoints(head) - codePoints(tail);
    // A pair of surrogates is left if there are still fewer code points than characters.
    CodeRange mayDrop = whole == CodeRange.VALID && codePoints < kept ? CodeRange.BROKEN : whole;
    return isNarrower(head, mayDrop) && isNarrower(tail, mayDrop)
        ? withSameRange(text, start, end, codePoints)
        : byReading(text, start, end);
  }

  private static TruffleString byReading(TruffleString text, int start, int end) {
    return end <= start ? Strings.EMPTY_STRING : Strings.lazySubstring(text, start, end - start);
  }

  private static int codePoints(TruffleString text) {
    return text.codePointLengthUncached(UTF_16);
  }

  private static boolean isNarrower(TruffleString text, CodeRange range) {
    return !text.getCodeRangeUncached(UTF_16).isSupersetOf(range);
  }

  private static TruffleString withSameRange(
      TruffleString text, int start, int end, int codePoints) {
    AbstractTruffleString whole = text;
    byte[] characters = StringStorage.bytesOf(text);
    int stride = StringStorage.strideOf(text);
    int offset = StringStorage.offsetOf(text) + (start << stride);
    try {
      int range = (int) RANGE.invokeExact(whole);
      return (TruffleString)
          CREATE.invokeExact(
              characters, offset, end - start, stride, UTF_16, codePoints, range, true);
    } catch (Error failure) {
      throw failure;
    } catch (Throwable changed) {
      throw Internals.unsupported(changed);
    }
  }
}
