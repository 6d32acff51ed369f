package dev.gyre.node.engine;

import com.oracle.truffle.api.TruffleStackTrace;
import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.GraalJSException;
import com.oracle.truffle.js.runtime.JSErrorType;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBuffer;
import com.oracle.truffle.js.runtime.builtins.JSError;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.gyre.node.errors.JsError;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Carries values and exceptions between Java and one realm, which must be entered. */
final class Conversions {
  private final JsRealm owner;
  private final JSRealm realm;
  private final Function<RuntimeException, JsError> translator;
  private final JSFunctionData nativeBody;

  Conversions(JsRealm owner, JSRealm realm, Function<RuntimeException, JsError> translator) {
    this.owner = owner;
    this.realm = realm;
    this.translator = translator;
    nativeBody = NativeCall.body(realm, this);
  }

  Object invoke(NativeFunction function, Object[] frame) {
    try {
      return toJs(function.call(new Arguments(owner, frame)));
    } catch (AbstractTruffleException alreadyJavaScript) {
      throw alreadyJavaScript;
    } catch (JsThrow thrown) {
      throw JSRuntime.getException(thrown.value().raw());
    } catch (RuntimeException failure) {
      throw JSRuntime.getException(toJs(failure));
    }
  }

  JsThrow caught(Throwable thrown) {
    if (thrown instanceof AbstractTruffleException other && !(other instanceof GraalJSException)) {
      // A match was abandoned, so that the request to stop could be heard.
      owner.pollInterruption();
      throw other;
    }
    GraalJSException exception =
        thrown instanceof GraalJSException js ? js : Errors.createRangeErrorStackOverflow();
    return new JsThrow(new JsValue(owner, errorObjectOf(exception)));
  }

  Object[] toJs(@Nullable Object[] values) {
    Object[] converted = new Object[values.length];
    for (int i = 0; i < values.length; i++) {
      converted[i] = toJs(values[i]);
    }
    return converted;
  }

  private Object toJs(@Nullable Object value) {
    return switch (value) {
      case null -> Undefined.instance;
      case JsValue held -> held.raw();
      case Integer _, Double _, Boolean _ -> value;
      case Opaque opaque -> opaque.wrap(realm.getContext());
      case Long number -> JSRuntime.longToIntOrDouble(number);
      case String text -> {
        StringLimit.check(text.length());
        yield Strings.fromJavaString(text);
      }
      case byte[] bytes -> JSArrayBuffer.createArrayBuffer(realm.getContext(), realm, bytes);
      case double[] numbers -> array(Arrays.stream(numbers).boxed().toArray());
      case List<?> list -> array(list.toArray());
      case Map<?, ?> map -> object(map);
      case Exports exports -> object(exports.members);
      case NativeFunction function -> NativeCall.closure(realm, nativeBody, function);
      case JsError error -> error(error);
      case RuntimeException failure -> error(translator.apply(failure));
      default -> throw new IllegalArgumentException("No JavaScript form for " + value.getClass());
    };
  }

  private Object array(@Nullable Object[] elements) {
    return JSArray.createConstant(realm.getContext(), realm, toJs(elements));
  }

  private Object object(Map<?, ?> members) {
    return assign(JSOrdinary.create(realm.getContext(), realm), members);
  }

  private Object error(JsError error) {
    JSErrorType type =
        switch (error.type) {
          case ERROR -> JSErrorType.Error;
          case TYPE_ERROR -> JSErrorType.TypeError;
          case RANGE_ERROR -> JSErrorType.RangeError;
          case SYNTAX_ERROR -> JSErrorType.SyntaxError;
        };
    Object object = errorObjectOf(JSException.create(type, error.getMessage()));
    if (error.showsCode()) {
      showCode((JSDynamicObject) object, type.name(), error);
    }
    return assign((JSDynamicObject) object, error.properties);
  }

  private void showCode(JSDynamicObject object, String name, JsError error) {
    String title = name + " [" + error.properties.get("code") + "]";
    NativeFunction describe = _ -> title + ": " + JSObject.get(object, JSError.MESSAGE);
    JSRuntime.createNonEnumerableDataPropertyOrThrow(object, Strings.TO_STRING, toJs(describe));
    if (JSObject.get(object, JSError.STACK_NAME) instanceof TruffleString stack
        && stack.toString().startsWith(name + ":")) {
      JSObject.set(
          object, JSError.STACK_NAME, toJs(title + stack.toString().substring(name.length())));
    }
  }

  /** Left lazy, the trace would gain the frames of whoever first reads the error's stack. */
  private static Object errorObjectOf(GraalJSException exception) {
    TruffleStackTrace.fillIn(exception);
    return exception.getErrorObject();
  }

  private Object assign(JSDynamicObject target, Map<?, ?> members) {
    for (Map.Entry<?, ?> member : members.entrySet()) {
      Object name = Strings.fromJavaString((String) member.getKey());
      JSRuntime.createDataProperty(target, name, toJs(member.getValue()));
    }
    return target;
  }
}
