package dev.gyre.node.engine;

import com.oracle.truffle.api.Truffle;
import java.util.function.Supplier;

/**
 * Keeps the compiler from starting while a JVM sets up its first program.
 *
 * <p>The engine starts its compiler in the background as soon as it has one function. That takes
 * about as much CPU as the set-up, which is over before anything could be compiled. The start needs
 * the monitor of the engine's runtime, so it waits for whoever holds that.
 */
public final class CompilerStart {
  private CompilerStart() {}

  /** The work must run none of the user's code, and wait for no other thread that runs any. */
  public static <T> T after(Supplier<T> work) {
    // Without background compilation, the work itself waits for the compiler.
    if (!JsEngine.compiles()
        || "false".equals(System.getProperty("polyglot.engine.BackgroundCompilation"))) {
      return work.get();
    }
    synchronized (Truffle.getRuntime()) {
      return work.get();
    }
  }
}
