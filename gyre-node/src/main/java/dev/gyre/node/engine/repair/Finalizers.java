package dev.gyre.node.engine.repair;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.js.builtins.FinalizationRegistryPrototypeBuiltins;
import com.oracle.truffle.js.nodes.function.JSBuiltin;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSFinalizationRegistryObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The cells of a realm's FinalizationRegistries. The engine keeps them in a list that it searches
 * for each one that dies or is unregistered, which takes quadratic time.
 */
public final class Finalizers {
  private static final HiddenKey CELLS = new HiddenKey("cells");

  private final ReferenceQueue<Object> dead = new ReferenceQueue<>();

  Finalizers() {}

  static void install(JSRealm realm) {
    for (boolean registers : new boolean[] {true, false}) {
      JSBuiltin method =
          RepairedBuiltin.find(
              FinalizationRegistryPrototypeBuiltins.BUILTINS,
              registers ? "register" : "unregister");
      new Method(realm.getContext(), method, registers).replaceOriginal(realm);
    }
  }

  /** Calls back for one object that has been collected. False if there was none. */
  public boolean runNext() {
    if (!(dead.poll() instanceof Cell cell)) {
      return false;
    }
    if (cell.cells.remove(cell)) {
      JSRuntime.call(cell.cells.callback, Undefined.instance, new Object[] {cell.held});
    }
    return true;
  }

  /** Only its registry holds a cell, so the cells of a collected registry never call back. */
  private static final class Cell extends WeakReference<Object> {
    final Cells cells;
    final Object held;
    @Nullable Set<Cell> withSameToken;

    Cell(Object target, Object held, Cells cells, ReferenceQueue<Object> dead) {
      super(target, dead);
      this.cells = cells;
      this.held = held;
    }
  }

  private static final class Cells {
    final Object callback;
    final Set<Cell> all = new HashSet<>();
    final Map<Object, Set<Cell>> byToken = new WeakHashMap<>();

    Cells(Object callback) {
      this.callback = callback;
    }

    static Cells of(JSFinalizationRegistryObject registry) {
      if (JSObjectUtil.getHiddenProperty(registry, CELLS) instanceof Cells known) {
        return known;
      }
      Cells created = new Cells(registry.getCleanupCallback().callback());
      JSObjectUtil.putHiddenProperty(registry, CELLS, created);
      return created;
    }

    boolean remove(Cell cell) {
      if (cell.withSameToken != null) {
        cell.withSameToken.remove(cell);
      }
      return all.remove(cell);
    }
  }

  /** Symbols, and arguments that are in error, are left to the engine. */
  private static final class Method extends RepairedBuiltin {
    private final boolean registers;

    Method(JSContext language, JSBuiltin builtin, boolean registers) {
      super(language, builtin);
      this.registers = registers;
    }

    @Override
    RepairedBuiltin fresh() {
      return new Method(getContext(), getBuiltin(), registers);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Identity is what JavaScript compares objects by.
    public Object execute(VirtualFrame frame) {
      Object[] call = frame.getArguments();
      if (!(JSArguments.getThisObject(call) instanceof JSFinalizationRegistryObject registry)
          || !(argument(call, 0) instanceof JSObject first)) {
        return original().execute(frame);
      }
      if (!registers) {
        boolean wasEngines = (Boolean) original().execute(frame);
        return unregister(registry, first) || wasEngines;
      }
      Object token = argument(call, 2);
      if (first == argument(call, 1)
          || !(token == Undefined.instance || token instanceof JSObject)) {
        return original().execute(frame);
      }
      register(registry, first, argument(call, 1), token);
      return Undefined.instance;
    }

    @TruffleBoundary
    private void register(
        JSFinalizationRegistryObject registry, Object target, Object held, Object token) {
      Cells cells = Cells.of(registry);
      Cell cell = new Cell(target, held, cells, RealmState.of(getRealm()).finalizers.dead);
      cells.all.add(cell);
      if (token instanceof JSObject) {
        Set<Cell> others = cells.byToken.computeIfAbsent(token, _ -> new HashSet<>());
        others.add(cell);
        cell.withSameToken = others;
      }
    }

    @TruffleBoundary
    private static boolean unregister(JSFinalizationRegistryObject registry, Object token) {
      Cells cells = Cells.of(registry);
      Set<Cell> registered = cells.byToken.remove(token);
      if (registered == null) {
        return false;
      }
      registered.forEach(cells.all::remove);
      return !registered.isEmpty();
    }
  }
}
