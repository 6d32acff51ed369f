package dev.gyre.loop.core;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What async functions need of the JDK's virtual threads, and the JDK does not export. The module
 * {@code jdk.unsupported} can call any constructor, so no JVM option is needed.
 */
public final class JdkThreads {
  private static final Constructor<?> BUILDER =
      constructor("java.lang.ThreadBuilders$VirtualThreadBuilder", Executor.class);

  private JdkThreads() {}

  /** Makes virtual threads that run only when {@code scheduler} runs the task that they give it. */
  public static Thread.Builder scheduledBy(Executor scheduler) {
    try {
      return (Thread.Builder) BUILDER.newInstance(scheduler);
    } catch (ReflectiveOperationException failure) {
      throw unsupported(failure);
    }
  }

  public static Executor defaultScheduler() {
    return Rare.DEFAULT_SCHEDULER;
  }

  /** The monitor or the lock of {@code java.util.concurrent} that {@code thread} waits for. */
  static @Nullable Object awaitedBy(Thread thread) {
    if (thread.getState() != Thread.State.BLOCKED) {
      return LockSupport.getBlocker(thread);
    }
    Object snapshot = call(Rare.SNAPSHOT, thread);
    boolean stillBlocked = snapshot != null && call(Rare.STATE, snapshot) == Thread.State.BLOCKED;
    return stillBlocked ? call(Rare.BLOCKED_ON, snapshot) : null;
  }

  static List<?> monitorsOf(Thread thread) {
    Object snapshot = call(Rare.SNAPSHOT, thread);
    if (snapshot == null) {
      return List.of();
    }
    int frames = ((Object[]) requireNonNull(call(Rare.FRAMES, snapshot))).length;
    return IntStream.range(0, frames)
        .boxed()
        .flatMap(depth -> (Stream<?>) requireNonNull(call(Rare.MONITORS_AT, snapshot, depth)))
        .toList();
  }

  static @Nullable Thread ownerOf(AbstractOwnableSynchronizer lock) {
    return (Thread) call(Rare.OWNER, lock);
  }

  private static @Nullable Object call(MethodHandle method, @Nullable Object... arguments) {
    try {
      return method.invokeWithArguments(arguments);
    } catch (Throwable failure) {
      throw Failures.unchecked(failure);
    }
  }

  private static Constructor<?> constructor(String className, Class<?> parameter) {
    try {
      Class<?> type = Class.forName(className);
      Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
      // By reflection, because javac has a warning for this class that cannot be turned off.
      return (Constructor<?>)
          factory
              .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
              .invoke(
                  factory.getMethod("getReflectionFactory").invoke(null),
                  type,
                  type.getDeclaredConstructor(parameter));
    } catch (ReflectiveOperationException failure) {
      throw unsupported(failure);
    }
  }

  private static UnsupportedOperationException unsupported(Exception cause) {
    return new UnsupportedOperationException(
        "Async functions need the virtual threads of JDK 25, which " + Runtime.version() + " lacks",
        cause);
  }

  /** Linked only once an async function blocks, or starts a virtual thread of its own. */
  private static final class Rare {
    private static final String SNAPSHOTS = "jdk.internal.vm.ThreadSnapshot";

    static final MethodHandle SNAPSHOT = method(SNAPSHOTS, "of", Thread.class);
    static final MethodHandle STATE = method(SNAPSHOTS, "threadState");
    static final MethodHandle BLOCKED_ON = method(SNAPSHOTS, "blockedOn");
    static final MethodHandle FRAMES = method(SNAPSHOTS, "stackTrace");
    static final MethodHandle MONITORS_AT = method(SNAPSHOTS, "ownedMonitorsAt", int.class);
    static final MethodHandle OWNER =
        method(AbstractOwnableSynchronizer.class.getName(), "getExclusiveOwnerThread");
    static final Executor DEFAULT_SCHEDULER =
        (Executor) requireNonNull(call(method("java.lang.VirtualThread", "defaultScheduler")));

    private static MethodHandle method(String className, String name, Class<?>... parameters) {
      try {
        Class<?> type = Class.forName(className);
        Lookup inside = (Lookup) constructor(Lookup.class.getName(), Class.class).newInstance(type);
        return inside.unreflect(type.getDeclaredMethod(name, parameters));
      } catch (ReflectiveOperationException failure) {
        throw unsupported(failure);
      }
    }
  }
}
