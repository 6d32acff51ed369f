package dev.gyre.node.engine.repair;

import com.oracle.truffle.api.Assumption;
import com.oracle.truffle.api.object.Shape;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import org.graalvm.collections.EconomicMap;
import org.graalvm.collections.MapCursor;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the engine's memory of deleted keys, for arrays, functions and the global object, which
 * cannot become hash tables. The engine notes each such key so as never to assume that it is
 * stable. Past the bound it is told that of every new key, and so has nothing to note.
 */
final class DeletedKeys {
  private static final int MAX_NOTED = 4096;

  private static final Class<?> SHAPE = Internals.beside(Shape.class, "ShapeImpl");
  private static final Field NOTES = Internals.field(SHAPE, "sharedPropertyAssumptions");
  private static final Field BY_KEY =
      Internals.field(
          Internals.beside(Shape.class, "ShapeImpl$PropertyAssumptions"),
          "stablePropertyAssumptions");

  private DeletedKeys() {}

  @SuppressWarnings("unchecked") // The field's declared type.
  static void limit(Shape shape) {
    Object notes = Internals.get(NOTES, shape.getRoot());
    if (notes == null) {
      return;
    }
    synchronized (notes) {
      var byKey = (EconomicMap<Object, Assumption>) Internals.get(BY_KEY, notes);
      if (byKey.size() > MAX_NOTED) {
        Internals.set(BY_KEY, notes, EconomicMap.wrapMap(onlyTheStable(byKey)));
      }
    }
  }

  /** Keeps up to half the bound, so that the next deletion does not come here again. */
  private static Map<Object, Assumption> onlyTheStable(EconomicMap<Object, Assumption> noted) {
    Map<Object, Assumption> stable =
        new HashMap<>() {
          @Override
          public Assumption get(@Nullable Object key) {
            return getOrDefault(key, Assumption.NEVER_VALID);
          }
        };
    for (MapCursor<Object, Assumption> each = noted.getEntries(); each.advance(); ) {
      if (each.getValue().isValid() && stable.size() < MAX_NOTED / 2) {
        stable.put(each.getKey(), each.getValue());
      } else if (each.getValue().isValid()) {
        each.getValue().invalidate();
      }
    }
    return stable;
  }
}
