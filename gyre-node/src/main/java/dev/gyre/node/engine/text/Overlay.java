package dev.gyre.node.engine.text;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.DirectCallNode;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JavaScriptRealmBoundaryRootNode;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData.Target;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.Undefined;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of a built-in function, with its name, length and members, and may call it. No
 * node is built before the first call, so an overlay adds little to a program's start.
 */
final class Overlay extends JavaScriptRealmBoundaryRootNode {
  /** It is compiled with its caller, so all but a quick path must be behind a TruffleBoundary. */
  interface Body {
    Object run(Call call);
  }

  /** One call of an overlay, with or without {@code new}. */
  static final class Call {
    private final Overlay overlay;
    private final Object[] frame;

    private Call(Overlay overlay, Object[] frame) {
      this.overlay = overlay;
      this.frame = frame;
    }

    String name() {
      return overlay.definition.name;
    }

    JSRealm realm() {
      return overlay.definition.original.getRealm();
    }

    Object self() {
      return JSArguments.getThisObject(frame);
    }

    boolean isNew() {
      return overlay.form != Target.Call;
    }

    /** The class of which an instance is wanted: the function itself, or a subclass. */
    Object newTarget() {
      return overlay.form == Target.ConstructNewTarget
          ? JSArguments.getNewTarget(frame)
          : JSArguments.getFunctionObject(frame);
    }

    int count() {
      return frame.length - overlay.firstArgument;
    }

    Object argument(int index) {
      return index < count() ? frame[overlay.firstArgument + index] : Undefined.instance;
    }

    /** Calls the built-in with the same arguments. */
    Object proceed() {
      return overlay.callOriginal(frame.clone());
    }

    /** Calls the built-in with one argument. */
    Object proceedWith(Object argument) {
      Object[] changed = new Object[overlay.firstArgument + 1];
      System.arraycopy(frame, 0, changed, 0, overlay.firstArgument);
      changed[overlay.firstArgument] = argument;
      return overlay.callOriginal(changed);
    }
  }

  private record Definition(String name, JSFunctionObject original, Body body)
      implements JSFunctionData.Initializer, JSFunctionData.CallTargetInitializer {
    @Override
    public void initializeRoot(JSFunctionData data) {
      data.setRootNode(new Overlay(this, Target.Call));
    }

    @Override
    public void initializeCallTarget(JSFunctionData data, Target form, CallTarget root) {
      switch (form) {
        case Call -> data.setCallTarget(root);
        case Construct -> data.setConstructTarget(constructing(form));
        case ConstructNewTarget -> data.setConstructNewTarget(constructing(form));
      }
    }

    private CallTarget constructing(Target form) {
      return JSFunction.isConstructor(original)
          ? new Overlay(this, form).getCallTarget()
          : originalTarget(form);
    }

    CallTarget originalTarget(Target form) {
      return switch (form) {
        case Call -> JSFunction.getCallTarget(original);
        case Construct -> JSFunction.getConstructTarget(original);
        case ConstructNewTarget -> JSFunction.getConstructNewTarget(original);
      };
    }
  }

  /** Where a frame has the function that was called. */
  private static final int CALLEE = 1;

  private final Definition definition;
  private final Target form;
  private final int firstArgument;
  @Child private @Nullable DirectCallNode original;

  private Overlay(Definition definition, Target form) {
    super(definition.original.getRealm().getContext().getLanguage());
    this.definition = definition;
    this.form = form;
    firstArgument =
        JSArguments.RUNTIME_ARGUMENT_COUNT + (form == Target.ConstructNewTarget ? 1 : 0);
  }

  /** Replaces the function {@code holder[name]}, and returns the replacement. */
  static JSFunctionObject install(JSDynamicObject holder, String name, Body body) {
    TruffleString key = Strings.fromJavaString(name);
    JSFunctionObject original = (JSFunctionObject) JSObject.get(holder, key);
    JSFunctionData old = original.getFunctionData();
    JSFunctionData data =
        JSFunctionData.create(
            old.getContext(), null, null, null, old.getLength(), old.getName(), old.getFlags());
    data.setLazyInit(new Definition(name, original, body));
    JSFunctionObject overlay = JSFunction.create(original.getRealm(), data);
    if (old.isConstructor()) {
      takeOverClass(original, overlay);
    }
    JSObject.set(holder, key, overlay);
    return overlay;
  }

  private static void takeOverClass(JSFunctionObject original, JSFunctionObject overlay) {
    JSDynamicObject prototype = (JSDynamicObject) JSObject.get(original, JSObject.PROTOTYPE);
    JSObjectUtil.putConstructorPrototypeProperty(overlay, prototype);
    JSObject.set(prototype, JSObject.CONSTRUCTOR, overlay);
    for (Object key : JSObject.ownPropertyKeys(original)) {
      if (!JSObject.hasOwnProperty(overlay, key)) {
        JSObject.defineOwnProperty(overlay, key, JSObject.getOwnProperty(original, key));
      }
    }
  }

  @Override
  protected Object executeInRealm(VirtualFrame frame) {
    return definition.body.run(new Call(this, frame.getArguments()));
  }

  /** The compiler cannot see through a {@link Call} to a constant node, and would give up. */
  @TruffleBoundary
  private Object callOriginal(Object[] frame) {
    DirectCallNode node = original;
    if (node == null) {
      node = original = insert(DirectCallNode.create(definition.originalTarget(form)));
    }
    frame[CALLEE] = definition.original;
    return node.call(frame);
  }
}
