package dev.gyre.node.engine.repair;

import static com.oracle.truffle.api.strings.TruffleString.Encoding.UTF_16;

import com.oracle.truffle.api.strings.AbstractTruffleString;
import com.oracle.truffle.api.strings.TruffleString;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.util.List;

/** Where the engine keeps a string's characters. */
public final class StringStorage {
  private static final Field DATA = Internals.field(AbstractTruffleString.class, "data");
  private static final Class<?> JOIN =
      Internals.beside(TruffleString.class, "AbstractTruffleString$LazyConcat");
  private static final Field LEFT = Internals.field(JOIN, "left");
  private static final Field RIGHT = Internals.field(JOIN, "right");
  private static final Field DIGITS =
      Internals.field(
          Internals.beside(TruffleString.class, "AbstractTruffleString$LazyLong"), "bytes");
  private static final MethodHandle OFFSET =
      Internals.method(AbstractTruffleString.class, "offset");
  private static final MethodHandle STRIDE =
      Internals.method(AbstractTruffleString.class, "stride");

  private StringStorage() {}

  /** The array that holds a string, which its slices share; or the two strings that it joins. */
  public static List<Object> partsOf(TruffleString text) {
    Object data = Internals.get(DATA, text);
    return JOIN.isInstance(data)
        ? List.of(Internals.get(LEFT, data), Internals.get(RIGHT, data))
        : List.of(data);
  }

  /** The array that holds a string. One made by joining, or from a number, gets its array now. */
  public static byte[] bytesOf(TruffleString text) {
    if (Internals.get(DATA, text) instanceof byte[] characters) {
      return characters;
    }
    TruffleString.MaterializeNode.getUncached().execute(text, UTF_16);
    Object data = Internals.get(DATA, text);
    return data instanceof byte[] joined ? joined : (byte[]) Internals.get(DIGITS, data);
  }

  /** Where a string begins in its array. */
  public static int offsetOf(AbstractTruffleString text) {
    return read(OFFSET, text);
  }

  /** 0 if a string has one byte for each character, and 1 if it has two. */
  public static int strideOf(AbstractTruffleString text) {
    return read(STRIDE, text);
  }

  private static int read(MethodHandle getter, AbstractTruffleString text) {
    try {
      return (int) getter.invokeExact(text);
    } catch (Error failure) {
      throw failure;
    } catch (Throwable changed) {
      throw Internals.unsupported(changed);
    }
  }
}
