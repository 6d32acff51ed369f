package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.jvm.HeapExhaustion;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Ends the command when a thread dies. What a full heap needs for that is made beforehand. */
final class Crash implements Thread.UncaughtExceptionHandler {
  private static final int INTERNAL_ERROR = 70;
  private static final int OUT_OF_MEMORY = 134;

  private final Runtime runtime = Runtime.getRuntime();
  private final OutputStream errors = new FileOutputStream(FileDescriptor.err);
  private final byte[] advice =
      "gyre: out of memory; raise the limit with GYRE_JAVA_OPTS=-Xmx<size>\n".getBytes(UTF_8);

  /** Not a constant, whose first use would allocate it. */
  private final String compilerPrefix;

  private final Thread main;

  private Crash(Thread main) {
    this.main = main;
    compilerPrefix = "TruffleCompilerThread";
    var _ = HeapExhaustion.caused(new ExceptionInInitializerError(""));
  }

  static void handleFor(Thread main) {
    Thread.setDefaultUncaughtExceptionHandler(new Crash(main));
  }

  @Override
  public synchronized void uncaughtException(Thread thread, Throwable failure) {
    if (HeapExhaustion.caused(failure)) {
      // Only a compilation is lost then, and the heap may be full of a worker that is about to end.
      if (!thread.getName().startsWith(compilerPrefix)) {
        outOfMemory();
      }
      return;
    }
    try {
      System.err.println("gyre: internal error, which is a bug in Gyre:");
      failure.printStackTrace(System.err);
    } finally {
      if (thread == main) {
        runtime.halt(INTERNAL_ERROR);
      }
    }
  }

  private void outOfMemory() {
    try {
      errors.write(advice);
    } catch (IOException _) {
      // The exit code still tells.
    } finally {
      runtime.halt(OUT_OF_MEMORY);
    }
  }
}
