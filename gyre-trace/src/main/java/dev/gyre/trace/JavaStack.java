package dev.gyre.trace;

import dev.gyre.loop.observe.Inspection;
import dev.gyre.loop.observe.Site;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a Java thread was doing at one moment. */
record JavaStack(List<StackTraceElement> frames, Thread.State state, Inspection loop) {
  /** The classes in which a thread that counts as runnable waits for the kernel. */
  private static final List<String> BLOCKING =
      List.of(
          "dev.gyre.loop.backend.",
          "dev.gyre.loop.fs.Sync",
          "java.io.File",
          "java.io.RandomAccessFile",
          "java.net.Inet",
          "sun.nio.ch.",
          "sun.nio.fs.");

  private static final List<String> LINKING =
      List.of(
          "java.lang.ClassLoader",
          "java.lang.invoke.MethodHandleNatives",
          "java.lang.invoke.InvokerBytecodeGenerator",
          "jdk.internal.foreign.abi.AbstractLinker");

  static JavaStack of(Thread thread, Inspection loop) {
    return new JavaStack(List.of(thread.getStackTrace()), thread.getState(), loop);
  }

  /** Whether it is loading, linking or initialising a class, which happens only once. */
  boolean isWarmingUp() {
    return frames.stream()
        .anyMatch(
            frame ->
                frame.getMethodName().equals("<clinit>") || LINKING.contains(frame.getClassName()));
  }

  boolean isExiting() {
    return frames.stream().anyMatch(frame -> frame.getClassName().equals("java.lang.Shutdown"));
  }

  /** Without the loop's own frames below the callback. */
  List<Site> sites() {
    return loop.sitesOf(
        frames.stream()
            .takeWhile(frame -> !frame.getClassName().equals("dev.gyre.loop.core.Dispatcher"))
            .toList());
  }

  /** The method that the program called and waits in, if it waits. */
  @Nullable String blockingCall() {
    List<Site> sites = sites().stream().takeWhile(site -> !site.isOwn()).toList();
    List<StackTraceElement> called = frames.subList(0, sites.size());
    boolean waits =
        state != Thread.State.RUNNABLE
            || called.stream()
                .anyMatch(frame -> BLOCKING.stream().anyMatch(frame.getClassName()::startsWith));
    // A thread that carries an async function counts as parked, but waits for nothing else.
    boolean lends =
        called.stream().anyMatch(frame -> frame.getClassName().equals("dev.gyre.loop.core.Driver"));
    if (!waits || lends) {
      return null;
    }
    return called.isEmpty() ? "a lock" : sites.getLast().function();
  }
}
