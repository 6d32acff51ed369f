package dev.gyre.node.host;

import dev.gyre.loop.backend.WorkKind;
import dev.gyre.loop.spi.NamedWork;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import java.util.function.Function;
import java.util.function.Supplier;

/** Computations with two forms: on the pool if their first argument is a callback, or else now. */
public final class Jobs {
  private Jobs() {}

  /** {@code prepare} reads the arguments, on the loop's thread. What it returns may run on any. */
  public static void define(
      Exports exports, Host host, String name, Function<Arguments, Supplier<Object>> prepare) {
    exports.function(
        name,
        a -> {
          Supplier<Object> job = prepare.apply(a);
          if (a.isAbsent(0)) {
            return job.get();
          }
          host.reply(
              host.loop.queueWork(new NamedWork<>(WorkKind.USER, name, null, job::get)),
              a.value(0),
              result -> result);
          return null;
        });
  }
}
