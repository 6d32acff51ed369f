package dev.gyre.node;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Changes the type of a number, and never its value. */
final class Numbers {
  private static final long MAX_SAFE_INTEGER = (1L << 53) - 1;

  private Numbers() {}

  /** An Integer, a Double or a BigInteger. Throws ClassCastException if none is the same. */
  static Number toJavaScript(Number number) {
    return switch (number) {
      case Integer _, BigInteger _, Double _ -> number;
      case Long whole when whole > MAX_SAFE_INTEGER || whole < -MAX_SAFE_INTEGER ->
          BigInteger.valueOf(whole);
      case Long whole when whole == whole.intValue() -> whole.intValue();
      case Long _, Float _ -> number.doubleValue();
      default -> exactly(number);
    };
  }

  /** Null if the number would change. */
  static @Nullable Object toJava(Number number, Class<?> type) {
    if (type == Double.class || type == Float.class) {
      return floating(number, type);
    }
    if (type == Object.class || type == Number.class) {
      return number.equals((double) number.intValue()) ? (Object) number.intValue() : number;
    }
    try {
      // The shortest digits suit a fraction, but would change a whole number beyond 2^53.
      double real = number.doubleValue();
      BigDecimal exact =
          number instanceof BigInteger big
              ? new BigDecimal(big)
              : type == BigDecimal.class ? BigDecimal.valueOf(real) : new BigDecimal(real);
      return switch (type.getSimpleName()) {
        case "Byte" -> (Object) exact.byteValueExact();
        case "Short" -> (Object) exact.shortValueExact();
        case "Integer" -> (Object) exact.intValueExact();
        case "Long" -> (Object) exact.longValueExact();
        case "BigInteger" -> exact.toBigIntegerExact();
        default -> exact;
      };
    } catch (ArithmeticException | NumberFormatException _) {
      return null;
    }
  }

  /** A float may stand for a double that has the same digits, as 0.1f does for 0.1. */
  private static @Nullable Object floating(Number number, Class<?> type) {
    double real = number.doubleValue();
    if (number instanceof BigInteger big
        && !(Double.isFinite(real) && new BigDecimal(real).toBigInteger().equals(big))) {
      return null;
    }
    if (type == Double.class) {
      return real;
    }
    float narrow = (float) real;
    boolean isSame =
        Double.compare(narrow, real) == 0 || Double.parseDouble(Float.toString(narrow)) == real;
    return isSame ? narrow : null;
  }

  private static double exactly(Number number) {
    double real = number.doubleValue();
    if (!Double.isFinite(real)
        || BigDecimal.valueOf(real).compareTo(new BigDecimal(number.toString())) != 0) {
      throw new ClassCastException(
          number + " has more digits than a JavaScript number holds: pass it as a string");
    }
    return real;
  }
}
