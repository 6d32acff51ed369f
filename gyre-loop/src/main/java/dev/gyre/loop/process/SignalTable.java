package dev.gyre.loop.process;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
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
final class SignalTable {
  private record Entry(List<Runnable> subscribers, Object previousHandler) {}

  /** HotSpot depends on these, and does not refuse them all. SIGUSR2 suspends its threads. */
  private static final Set<Signal> RESERVED =
      EnumSet.of(Signal.SIGSEGV, Signal.SIGBUS, Signal.SIGFPE, Signal.SIGILL, Signal.SIGUSR2);

  private static final Map<Signal, Entry> ENTRIES = new EnumMap<>(Signal.class);

  private SignalTable() {}

  static synchronized void subscribe(Signal signal, Runnable subscriber) {
    if (RESERVED.contains(signal)) {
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

  static synchronized void unsubscribe(Signal signal, Runnable subscriber) {
    Entry entry = ENTRIES.get(signal);
    if (entry != null && entry.subscribers.remove(subscriber) && entry.subscribers.isEmpty()) {
      ENTRIES.remove(signal);
      install(signal, entry.previousHandler);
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
