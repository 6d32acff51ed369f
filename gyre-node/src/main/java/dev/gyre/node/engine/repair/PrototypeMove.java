package dev.gyre.node.engine.repair;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.object.DynamicObjectLibrary;
import com.oracle.truffle.api.object.Property;
import com.oracle.truffle.api.object.Shape;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.builtins.JSNonProxy;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.JSShape;
import com.oracle.truffle.js.runtime.objects.Undefined;

/** Gives one prototype to objects of one shape. */
final class PrototypeMove extends Node {
  private static final int MAX_PROPERTIES = 64;

  /** A property's shape changes as the engine learns which types it takes. */
  private static final int SHAPES_TO_CACHE = 4;

  private final Shape before;
  private final JSObject prototype;
  private final Shape emptied;
  @Child private DynamicObjectLibrary objects = newLibrary();
  @Children private final Carrier[] carriers;

  PrototypeMove(Shape before, JSObject prototype, JSContext language) {
    this.before = before;
    this.prototype = prototype;
    emptied = JSObjectUtil.getProtoChildShape(prototype, JSOrdinary.INSTANCE, language);
    carriers =
        before.getPropertyListInternal(true).stream()
            .filter(property -> !emptied.hasProperty(property.getKey()))
            .map(Carrier::new)
            .toArray(Carrier[]::new);
  }

  /** Only a plain object: flags mark one that is sealed, or is the prototype of arrays. */
  static boolean suits(Shape shape) {
    return JSShape.getJSClass(shape) == JSOrdinary.INSTANCE
        && JSShape.isPrototypeInShape(shape)
        && shape.getFlags() == 0
        && shape.getPropertyCount() <= MAX_PROPERTIES;
  }

  /** Returns false, and changes nothing, if this is not the move for them. */
  @ExplodeLoop
  boolean tryOn(JSObject object, JSObject wanted) {
    if (object.getShape() != before || wanted != prototype || !prepare(object)) {
      return false;
    }
    Object[] values = new Object[carriers.length];
    for (int index = 0; index < carriers.length; index++) {
      values[index] = carriers[index].take(object);
    }
    objects.resetShape(object, emptied);
    for (int index = 0; index < carriers.length; index++) {
      carriers[index].put(object, values[index]);
    }
    return true;
  }

  /** Returns false for a change that would make a cycle. */
  @TruffleBoundary
  private boolean prepare(JSObject object) {
    // Each time: the engine may make this assumption at any moment.
    JSShape.invalidatePrototypeAssumption(before);
    return JSNonProxy.checkProtoCycle(object, prototype);
  }

  private static DynamicObjectLibrary newLibrary() {
    return DynamicObjectLibrary.getFactory().createDispatched(SHAPES_TO_CACHE);
  }

  /** Carries one property across. */
  private static final class Carrier extends Node {
    private final Object key;
    private final int flags;
    private final boolean isConstant;
    @Child private DynamicObjectLibrary reader = newLibrary();
    @Child private DynamicObjectLibrary writer = newLibrary();

    Carrier(Property property) {
      key = property.getKey();
      flags = property.getFlags();
      isConstant = property.getLocation().isConstant();
    }

    Object take(JSObject object) {
      return reader.getOrDefault(object, key, Undefined.instance);
    }

    void put(JSObject object, Object value) {
      if (isConstant) {
        writer.putConstant(object, key, value, flags);
      } else {
        writer.putWithFlags(object, key, value, flags);
      }
    }
  }
}
