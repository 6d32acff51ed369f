package dev.gyre.loop.process.wiring;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.Backend;
import java.lang.System.Logger.Level;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Shares the process's one handler for each signal, such as "SIGINT", among all loops. It reaches
 * sun.misc.Signal by reflection, because javac's warning about that class cannot be suppressed.
 */
public final class SignalTable {
  /** {@code restore} makes the signal do what it does without subscribers. */
  private record Entry(List<Runnable> subscribers, Runnable restore) {}

  /** HotSpot depends on these, and does not refuse them all. */
  private static final Set<String> RESERVED = Set.of("SIGSEGV", "SIGBUS", "SIGFPE", "SIGILL");

  /** HotSpot suspends its threads with SIGUSR2, unless this variable names another signal. */
  private static final String SUSPEND_VARIABLE = "_JAVA_SR_SIGNUM";

  private static final Map<String, Entry> ENTRIES = new HashMap<>();

  private SignalTable() {}

  public static synchronized void subscribe(String signal, Runnable subscriber, Backend backend) {
    if (RESERVED.contains(signal)
        || (signal.equals("SIGUSR2") && System.getenv(SUSPEND_VARIABLE) == null)) {
      throw refusal(signal);
    }
    Entry entry = ENTRIES.get(signal);
    if (entry == null) {
      List<Runnable> subscribers = new CopyOnWriteArrayList<>(List.of(subscriber));
      ENTRIES.put(
          signal,
          new Entry(subscribers, take(signal, () -> subscribers.forEach(Runnable::run), backend)));
    } else {
      entry.subscribers.add(subscriber);
    }
  }

  public static synchronized void unsubscribe(String signal, Runnable subscriber) {
    Entry entry = ENTRIES.get(signal);
    if (entry != null && entry.subscribers.remove(subscriber) && entry.subscribers.isEmpty()) {
      ENTRIES.remove(signal);
      entry.restore.run();
    }
  }

  /** Sets what the signal does while it has no subscriber. */
  static void whenUnheard(String signal, Runnable action) {
    setFallback(signal, handlerOf(action));
  }

  /** As {@link #whenUnheard}, with the kernel's default action. */
  static void leaveToKernel(String signal) {
    setFallback(signal, disposition("SIG_DFL"));
  }

  /** Returns what gives the signal back. */
  private static Runnable take(String signal, Runnable action, Backend backend) {
    if (signal.equals("SIGQUIT") && backend.reachesLibc()) {
      return backend.system("sigaction").takeQuitSignal(action);
    }
    Object handler = handlerOf(action);
    Object previous = install(signal, handler);
    Integer number = FatalSignals.NUMBERS.get(signal);
    // The JVM declines, with no error, to handle one of these while it is ignored, as under nohup.
    if (number != null && previous.equals(disposition("SIG_IGN"))) {
      if (backend.reachesLibc()) {
        backend.system("sigaction").absorb(number);
        install(signal, handler);
      } else {
        System.getLogger("dev.gyre.loop")
            .log(
                Level.WARNING,
                signal + " was ignored at start, and the nio back end cannot hear it");
      }
    }
    return () -> install(signal, previous);
  }

  private static Object disposition(String name) {
    try {
      return handlerType().getField(name).get(null);
    } catch (ReflectiveOperationException absent) {
      throw new LinkageError("Signals need the module jdk.unsupported", absent);
    }
  }

  private static synchronized void setFallback(String signal, Object handler) {
    Entry entry = ENTRIES.get(signal);
    if (entry != null) {
      ENTRIES.put(signal, new Entry(entry.subscribers, () -> install(signal, handler)));
      return;
    }
    try {
      install(signal, handler);
    } catch (SystemException _) {
      // With -Xrs, or where there is no such signal, the JVM has no handler to replace.
    }
  }

  /** Returns the handler that this one replaces. */
  private static Object install(String signal, Object handler) {
    try {
      Class<?> type = Class.forName("sun.misc.Signal");
      Object named = type.getConstructor(String.class).newInstance(signal.substring(3));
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

  private static SystemException refusal(String signal) {
    return new SystemException(ErrorCode.EINVAL, "sigaction").withPath(signal);
  }
}
