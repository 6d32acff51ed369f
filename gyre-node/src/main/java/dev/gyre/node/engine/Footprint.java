package dev.gyre.node.engine;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.FrameInstance;
import com.oracle.truffle.api.object.Property;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSArrayBase;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferViewBase;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSGeneratorObject;
import com.oracle.truffle.js.runtime.builtins.JSMapObject;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.builtins.JSProxyObject;
import com.oracle.truffle.js.runtime.builtins.JSSetObject;
import com.oracle.truffle.js.runtime.objects.Accessor;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.PromiseReactionRecord;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import com.oracle.truffle.js.runtime.util.JSHashMap;
import dev.gyre.node.engine.repair.StringStorage;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.graalvm.collections.EconomicMap;
import org.jspecify.annotations.Nullable;

/**
 * How much memory a realm holds: what its globals and its running functions lead to. Realms share
 * the JVM's heap, so this is the only way to tell. Sizes are about V8's, so that a limit written
 * for Node means the same here. No JavaScript runs meanwhile.
 */
public final class Footprint {
  private static final int HEADER = 24;
  private static final int SLOT = 8;

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<Object> unvisited = new ArrayDeque<>();
  private long objects;
  private long buffers;

  private Footprint() {}

  /** On the realm's thread. It stops counting once the objects exceed {@code enough} bytes. */
  static Footprint of(JSRealm realm, @Nullable Object callback, long enough) {
    Footprint footprint = new Footprint();
    footprint.reach(realm.getGlobalObject());
    footprint.reach(realm.getGlobalScope());
    footprint.reach(callback);
    Truffle.getRuntime()
        .iterateFrames(
            running -> {
              footprint.visitFrame(running.getFrame(FrameInstance.FrameAccess.READ_ONLY));
              return null;
            });
    while (!footprint.unvisited.isEmpty() && footprint.objects <= enough) {
      footprint.visit(footprint.unvisited.pop());
    }
    return footprint;
  }

  /** In bytes, without the contents of ArrayBuffers, which Node keeps outside of its heap. */
  public long objects() {
    return objects;
  }

  public long total() {
    return objects + buffers;
  }

  private void reach(@Nullable Object value) {
    objects += SLOT;
    if (value != null && !(value instanceof Number) && seen.add(value)) {
      unvisited.push(value);
    }
  }

  private void visit(Object value) {
    switch (value) {
      case JSDynamicObject object -> visitObject(object);
      case TruffleString text -> {
        objects += SLOT;
        StringStorage.partsOf(text).forEach(this::reach);
      }
      case byte[] characters -> objects += characters.length;
      case Frame scope -> visitFrame(scope);
      case Object[] elements -> Arrays.asList(elements).forEach(this::reach);
      case int[] numbers -> objects += (long) Integer.BYTES * numbers.length;
      case double[] numbers -> objects += (long) Double.BYTES * numbers.length;
      case Map<?, ?> sparse -> sparse.values().forEach(this::reach);
      case EconomicMap<?, ?> table -> {
        table.getKeys().forEach(this::reach);
        table.getValues().forEach(this::reach);
      }
      case JSHashMap entries -> {
        for (JSHashMap.Cursor each = entries.getEntries(); each.advance(); ) {
          reach(each.getKey());
          reach(each.getValue());
        }
      }
      case PropertyDescriptor property -> reach(property.getValue());
      case Accessor property -> reach(property.getGetter());
      case PromiseReactionRecord reaction -> {
        reach(reaction.getHandler() == null ? null : reaction.getHandler().callback());
        reach(reaction.getCapability() == null ? null : reaction.getCapability().getPromise());
      }
      default -> {}
    }
  }

  private void visitObject(JSDynamicObject object) {
    objects += HEADER;
    for (Property property : object.getShape().getPropertyListInternal(false)) {
      reach(JSDynamicObject.getOrNull(object, property.getKey()));
    }
    switch (object) {
      case JSArrayBase array -> reach(array.getArray());
      case JSMapObject map -> reach(map.getMap());
      case JSSetObject set -> reach(set.getMap());
      case JSProxyObject proxy -> reach(proxy.getProxyTarget());
      case JSGeneratorObject generator -> reach(generator.getGeneratorContext());
      case JSArrayBufferViewBase view -> reach(view.getArrayBuffer());
      case JSArrayBufferObject buffer -> buffers += buffer.getByteLength();
      case JSFunctionObject.Bound bound -> {
        reach(bound.getBoundTargetFunction());
        reach(bound.getBoundThis());
        reach(bound.getBoundArguments());
      }
      case JSFunctionObject function -> {
        reach(function.getEnclosingFrame());
        reach(function.getLexicalThis());
      }
      case JSPromiseObject promise -> {
        reach(promise.getPromiseResult());
        var waiters = promise.getPromiseFulfillReactions();
        reach(waiters == null ? null : waiters.toArray());
      }
      default -> {}
    }
  }

  private void visitFrame(Frame frame) {
    reach(frame.getArguments());
    for (int slot = 0; slot < frame.getFrameDescriptor().getNumberOfSlots(); slot++) {
      if (frame.isObject(slot)) {
        reach(frame.getObject(slot));
      }
    }
  }
}
