package dev.gyre.node.engine.repair;

import com.oracle.truffle.api.RootCallTarget;
import com.oracle.truffle.api.TruffleStackTraceElement;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.js.nodes.promise.AsyncHandlerRootNode;
import com.oracle.truffle.js.nodes.promise.AsyncHandlerRootNode.AsyncStackTraceInfo;
import com.oracle.truffle.js.runtime.JSErrorType;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSError;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSPromise;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.PromiseCapabilityRecord;
import com.oracle.truffle.js.runtime.objects.PromiseReactionRecord;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code at async} lines of a stack. The engine follows the waiting functions to the last one,
 * however few are shown, which makes errors in a deep recursion take quadratic time.
 */
final class AwaitingCallers {
  /** A chain of {@code then} calls has promises but no lines, so it needs a bound of its own. */
  private static final int PROMISES_PER_LINE = 16;

  private AwaitingCallers() {}

  static List<TruffleStackTraceElement> of(PromiseReactionRecord running, Object argument) {
    List<TruffleStackTraceElement> lines = new ArrayList<>();
    int wanted = stackTraceLimit();
    JSDynamicObject promise = promiseOf(running, argument);
    for (long left = (long) PROMISES_PER_LINE * wanted; left > 0 && lines.size() < wanted; left--) {
      PromiseReactionRecord waiter = soleWaiter(promise);
      if (waiter == null) {
        break;
      }
      if (handlerOf(waiter) instanceof JSFunctionObject handler
          && rootOf(handler) instanceof AsyncHandlerRootNode root) {
        AsyncStackTraceInfo caller = root.getAsyncStackTraceInfo(handler);
        if (caller.stackTraceElement != null) {
          lines.add(atTheAwait(caller.stackTraceElement));
        }
        promise = caller.promise;
      } else {
        promise = waiter.getCapability() == null ? null : waiter.getCapability().getPromise();
      }
    }
    return lines;
  }

  /** The await that a job goes on from, if it is such a job. */
  static @Nullable Node awaitOf(PromiseReactionRecord job) {
    if (handlerOf(job) instanceof JSFunctionObject handler
        && rootOf(handler) instanceof AsyncHandlerRootNode root) {
      TruffleStackTraceElement line = root.getAsyncStackTraceInfo(handler).stackTraceElement;
      return line == null ? null : atTheAwait(line).getLocation();
    }
    return null;
  }

  /** The engine names the operand, and V8 the keyword. */
  private static TruffleStackTraceElement atTheAwait(TruffleStackTraceElement line) {
    Node operand = line.getLocation();
    return operand == null
        ? line
        : TruffleStackTraceElement.create(operand.getParent(), line.getTarget(), line.getFrame());
  }

  /** The promise that the running job works towards. */
  static @Nullable JSDynamicObject promiseOf(PromiseReactionRecord running, Object argument) {
    PromiseCapabilityRecord derived = running.getCapability();
    if (derived != null && !derived.isThrowaway()) {
      return derived.getPromise();
    }
    return handlerOf(running) instanceof JSFunctionObject handler
            && rootOf(handler) instanceof AsyncHandlerRootNode root
        ? root.getAsyncStackTraceInfo(handler, argument).promise
        : null;
  }

  private static @Nullable PromiseReactionRecord soleWaiter(@Nullable JSDynamicObject promise) {
    if (!(promise instanceof JSPromiseObject pending) || !JSPromise.isPending(pending)) {
      return null;
    }
    var waiters = pending.getPromiseFulfillReactions();
    return waiters != null && waiters.size() == 1 ? waiters.get(0) : null;
  }

  private static @Nullable Object handlerOf(PromiseReactionRecord reaction) {
    return reaction.getHandler() == null ? null : reaction.getHandler().callback();
  }

  private static Object rootOf(JSFunctionObject function) {
    return ((RootCallTarget) JSFunction.getCallTarget(function)).getRootNode();
  }

  private static int stackTraceLimit() {
    JSDynamicObject error = JSRealm.get(null).getErrorConstructor(JSErrorType.Error);
    Object limit = JSRuntime.getDataProperty(error, JSError.STACK_TRACE_LIMIT_PROPERTY_NAME);
    return limit instanceof Number number ? number.intValue() : 0;
  }
}
