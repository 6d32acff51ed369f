package dev.gyre.node.scheduling;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Immediate;
import dev.gyre.loop.Timeout;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.JsValue;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.host.Host;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.UnaryOperator;

/** Timers, immediates, ticks and microtasks, all on the loop's own queues. */
public final class TimersBinding {
  private TimersBinding() {}

  public static void install(Exports exports, Host host) {
    EventLoop loop = host.loop;
    UnaryOperator<Timeout> own =
        host.hosting.ownsProcess() ? timeout -> timeout : clearedAtClose(host);
    exports.procedure("nextTick", a -> loop.nextTick(callback(host, a)));
    exports.procedure("enqueueJob", a -> host.enqueueJob(a.value(0)));

    exports.function(
        "setTimeout", a -> new Opaque(own.apply(loop.setTimeout(callback(host, a), a.int64(1)))));
    exports.function(
        "setInterval", a -> new Opaque(own.apply(loop.setInterval(callback(host, a), a.int64(1)))));
    exports.procedure("clearTimeout", a -> a.opaque(0, Timeout.class).clear());
    exports.procedure("refreshTimeout", a -> a.opaque(0, Timeout.class).refresh());
    exports.procedure("refTimeout", a -> a.opaque(0, Timeout.class).ref());
    exports.procedure("unrefTimeout", a -> a.opaque(0, Timeout.class).unref());

    exports.function("setImmediate", a -> new Opaque(loop.setImmediate(callback(host, a))));
    exports.procedure("clearImmediate", a -> a.opaque(0, Immediate.class).clear());
    exports.procedure("refImmediate", a -> a.opaque(0, Immediate.class).ref());
    exports.procedure("unrefImmediate", a -> a.opaque(0, Immediate.class).unref());
    exports.function("immediateHasRef", a -> a.opaque(0, Immediate.class).hasRef());
  }

  /** Weakly, since the loop holds those that are armed and the others need no clearing. */
  private static UnaryOperator<Timeout> clearedAtClose(Host host) {
    Set<Timeout> timeouts = Collections.newSetFromMap(new WeakHashMap<>());
    host.atClose(() -> timeouts.forEach(Timeout::clear));
    return timeout -> {
      timeouts.add(timeout);
      return timeout;
    };
  }

  private static Runnable callback(Host host, Arguments arguments) {
    JsValue callback = arguments.value(0);
    return () -> host.call(callback);
  }
}
