package dev.gyre.node.engine;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.array.TypedArrayFactory;
import dev.gyre.node.clone.wire.WireInput;
import java.util.Map;

/** The tags for the engine's kinds of typed array and error. */
final class CloneKinds {
  static final Map<TypedArrayFactory, Character> VIEWS =
      Map.ofEntries(
          Map.entry(TypedArrayFactory.Int8Array, 'b'),
          Map.entry(TypedArrayFactory.Uint8Array, 'B'),
          Map.entry(TypedArrayFactory.Uint8ClampedArray, 'C'),
          Map.entry(TypedArrayFactory.Int16Array, 'w'),
          Map.entry(TypedArrayFactory.Uint16Array, 'W'),
          Map.entry(TypedArrayFactory.Int32Array, 'd'),
          Map.entry(TypedArrayFactory.Uint32Array, 'D'),
          Map.entry(TypedArrayFactory.Float16Array, 'h'),
          Map.entry(TypedArrayFactory.Float32Array, 'f'),
          Map.entry(TypedArrayFactory.Float64Array, 'F'),
          Map.entry(TypedArrayFactory.BigInt64Array, 'q'),
          Map.entry(TypedArrayFactory.BigUint64Array, 'Q'));

  /** By name. A plain Error has no tag. */
  static final Map<String, Character> ERRORS =
      Map.of(
          "EvalError", 'E',
          "RangeError", 'R',
          "ReferenceError", 'F',
          "SyntaxError", 'S',
          "TypeError", 'T',
          "URIError", 'U');

  static final TruffleString MESSAGE = Strings.fromJavaString("message");
  static final TruffleString STACK = Strings.fromJavaString("stack");
  static final TruffleString CAUSE = Strings.fromJavaString("cause");

  private CloneKinds() {}

  static TypedArrayFactory viewOf(int tag) {
    for (Map.Entry<TypedArrayFactory, Character> kind : VIEWS.entrySet()) {
      if (kind.getValue() == tag) {
        return kind.getKey();
      }
    }
    throw WireInput.malformed();
  }
}
