package dev.gyre.loop.internal;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.process.Signal;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Shares the process's one handler for each signal among all loops. It reaches sun.misc.Signal by
 * reflection, because javac's warning about that class cannot be suppressed.
 */
public final class SignalTable {
  private record Entry(List<Runnable> subscribers, Object previousHandler) {}

  /** HotSpot depends on these, and does not refuse them all. */
  private static final Set<Signal> RESERVED =
      EnumSet.of(Signal.SIGSEGV, Signal.SIGBUS, Signal.SIGFPE, Signal.SIGILL);

  /** HotSpot suspends its threads with SIGUSR2, unless this variable names another signal. */
  private static final String SUSPEND_VARIABLE = "_JAVA_SR_SIGNUM";

  private static final Map<Signal, Entry> ENTRIES = new EnumMap<>(Signal.class);

  private SignalTable() {}

  public static synchronized void subscribe(Signal signal, Runnable subscriber) {
    if (RESERVED.contains(signal)
        || (signal == Signal.SIGUSR2 && System.getenv(SUSPEND_VARIABLE) == null)) {
      throw refusal(signal);
    }
    Entry entry = ENTRIES.get(signal);
    if (entry == null) {
      List<Runnable> subscribers = new CopyOnWriteArrayList<>(List.of(subscriber));
      Object handler = handlerOf(() -> subscribers.forEach(Runnable::run));
      ENTRIES.put(signal, new Entry(subscribers, install(signal, handler)));
    } else {
      entry.subscribers.add(subscriber);
    }
  }

  public static synchronized void unsubscribe(Signal signal, Runnable subscriber) {
    Entry entry = ENTRIES.get(signal);
    if (entry != null && entry.subscribers.remove(subscriber) && entry.subscribers.isEmpty()) {
      ENTRIES.remove(signal);
      install(signal, entry.previousHandler);
    }
  }

  /** Sets what the signal does while it has no subscriber. */
  static void whenUnheard(Signal signal, Runnable action) {
    setFallback(signal, handlerOf(action));
  }

  /** As {@link #whenUnheard}, with the kernel's default action. */
  static void leaveToKernel(Signal signal) {
    try {
      setFallback(signal, handlerType().getField("SIG_DFL").get(null));
    } catch (ReflectiveOperationException absent) {
      throw new LinkageError("Signals need the module jdk.unsupported", absent);
    }
  }

  private static synchronized void setFallback(Signal signal, Object handler) {
    Entry entry = ENTRIES.get(signal);
    if (entry != null) {
      ENTRIES.put(signal, new Entry(entry.subscribers, handler));
      return;
    }
    try {
      install(signal, handler);
    } catch (SystemException _) {
      // With -Xrs, or where there is no such signal, the JVM has no handler to replace.
    }
  }

  /** Returns the handler that this one replaces. */
  private static Object install(Signal signal, Object handler) {
    try {
      Class<?> type = Class.forName("sun.misc.Signal");
      Object named = type.getConstructor(String.class).newInstance(signal.name().substring(3));
      return type.getMethod("handle", type, handlerType()).invoke(null, named, handler);
    } catch (InvocationTargetException refused) {
      SystemException error = refusal(signal);
      error.initCause(refused.getCause());
      throw error;
    } catch (ReflectiveOperationException absent) {
      throw new LinkageError("Signals need the module jdk.unsupported", absent);
    }
  }

  private static Object handlerOf(Runnable action) {
    try {
      MethodHandle run =
          MethodHandles.publicLookup()
              .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
              .bindTo(action);
      return MethodHandleProxies.asInterfaceInstance(
          handlerType(), MethodHandles.dropArguments(run, 0, Object.class));
    } catch (ReflectiveOperationException absent) {
      throw new LinkageError("Signals need the module jdk.unsupported", absent);
    }
  }

  private static Class<?> handlerType() throws ClassNotFoundException {
    return Class.forName("sun.misc.SignalHandler");
  }

  private static SystemException refusal(Signal signal) {
    return new SystemException(ErrorCode.EINVAL, "sigaction").withPath(signal.name());
  }
}
