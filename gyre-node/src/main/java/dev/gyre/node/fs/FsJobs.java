package dev.gyre.node.fs;

import dev.gyre.loop.Promise;
import dev.gyre.loop.backend.WorkKind;
import dev.gyre.loop.spi.NamedWork;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.host.Host;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Defines file calls. The first argument of each is a callback, to run it on the pool, or
 * undefined, to run it at once. Either way its other arguments are read at once, on the loop's
 * thread; the second is what it acts on.
 */
record FsJobs(Exports exports, Host host, Storage storage) {
  /**
   * The blocking part of a call, which touches no JavaScript. It may return a job to go on with.
   */
  @FunctionalInterface
  interface Job {
    @Nullable Object run();
  }

  /** Reads a call's arguments. */
  @FunctionalInterface
  interface OnPath {
    Job prepare(ProgramFiles files, String path, Arguments arguments);
  }

  static Job withoutResult(Runnable action) {
    return () -> {
      action.run();
      return null;
    };
  }

  ProgramFiles files() {
    return storage.from(host::cwd);
  }

  void onPath(String name, OnPath call) {
    define(name, a -> a.string(1), a -> call.prepare(files(), a.string(1), a));
  }

  void define(String name, Function<Arguments, String> describe, Function<Arguments, Job> prepare) {
    exports.function(
        name,
        a -> {
          Job job = prepare.apply(a);
          String target = describe.apply(a);
          if (a.isAbsent(0)) {
            return host.<@Nullable Object>blocking(name, target, () -> atOnce(job));
          }
          host.<@Nullable Object>reply(onPool(name, target, job), a.value(0), result -> result);
          return null;
        });
  }

  private static @Nullable Object atOnce(Job job) {
    Object result = job.run();
    return result instanceof Job rest ? atOnce(rest) : result;
  }

  private Promise<@Nullable Object> onPool(String name, String target, Job job) {
    return host.loop
        .queueWork(new NamedWork<@Nullable Object>(WorkKind.FILE, name, target, job::run))
        .<@Nullable Object>thenCompose(
            result ->
                result instanceof Job rest
                    ? onPool(name, target, rest)
                    : Promise.<@Nullable Object>resolve(host.loop, result));
  }
}
