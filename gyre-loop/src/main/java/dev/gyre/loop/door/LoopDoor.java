package dev.gyre.loop.door;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.backend.Channel;
import dev.gyre.loop.core.Core;
import dev.gyre.loop.core.Failures;
import dev.gyre.loop.core.JdkThreads;
import dev.gyre.loop.core.LoopStepping;
import dev.gyre.loop.core.Registration;
import dev.gyre.loop.observe.Inspection;
import dev.gyre.loop.spi.BackendSource;
import dev.gyre.loop.spi.GuestHost;
import dev.gyre.loop.spi.HandleHost;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.VarHandle;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hands each kind of user its interface to a loop. Java has no visibility between a package and
 * everyone, so this class reads the API's private fields, as any class of the same module may.
 */
public final class LoopDoor {
  private static final VarHandle CORE;
  private static final VarHandle REGISTRATION;
  private static final VarHandle CHANNEL;
  private static final MethodHandle NEW_KEY;
  private static final MethodHandle NEW_BUILDER;

  static {
    try {
      Lookup api = MethodHandles.privateLookupIn(EventLoop.class, MethodHandles.lookup());
      CORE = api.findVarHandle(EventLoop.class, "core", Core.class);
      REGISTRATION = api.findVarHandle(Handle.class, "registration", Registration.class);
      CHANNEL = api.findVarHandle(EventLoop.Key.class, "channel", Channel.class);
      NEW_KEY =
          api.findConstructor(
              EventLoop.Key.class, methodType(void.class, EventLoop.class, Channel.class));
      NEW_BUILDER =
          api.findConstructor(
              EventLoop.Builder.class, methodType(void.class, BackendSource.class, Consumer.class));
    } catch (ReflectiveOperationException renamed) {
      throw new LinkageError("The door no longer fits the API", renamed);
    }
  }

  private LoopDoor() {}

  /** Safe from any thread. */
  public static HandleHost forHandles(EventLoop loop) {
    return coreOf(loop).forHandles;
  }

  /** Safe from any thread. */
  public static GuestHost forGuests(EventLoop loop) {
    return coreOf(loop).forGuests;
  }

  /** Safe from any thread. */
  public static Inspection forObservers(EventLoop loop) {
    return coreOf(loop).forObservers;
  }

  /** A builder whose loops run on {@code simulator}. */
  public static EventLoop.Builder builderOn(Simulator simulator) {
    Consumer<EventLoop> adopt = loop -> simulator.adopt(loop, new LoopStepping(coreOf(loop)));
    try {
      return (EventLoop.Builder) NEW_BUILDER.invokeExact((BackendSource) simulator, adopt);
    } catch (Throwable failure) {
      throw Failures.unchecked(failure);
    }
  }

  /** Makes virtual threads that run only when {@code scheduler} runs the task that they give it. */
  public static Thread.Builder threadsScheduledBy(Executor scheduler) {
    return JdkThreads.scheduledBy(scheduler);
  }

  /** For the virtual threads that one of those starts, which inherit its scheduler. */
  public static Executor usualScheduler() {
    return JdkThreads.defaultScheduler();
  }

  /** What the constructor of a handle takes. */
  public static EventLoop.Key key(EventLoop loop) {
    return key(loop, null);
  }

  /** For a handle that does its I/O on {@code channel}. */
  public static EventLoop.Key key(EventLoop loop, @Nullable Channel channel) {
    try {
      return (EventLoop.Key) NEW_KEY.invokeExact(loop, channel);
    } catch (Throwable failure) {
      throw Failures.unchecked(failure);
    }
  }

  /** The channel of the handle's key, or the latest that was {@linkplain #attach attached}. */
  public static <C extends Channel> C channelOf(Handle handle, Class<C> type) {
    return type.cast(requireNonNull(registrationOf(handle).channel()));
  }

  public static <C extends Channel> C channelOf(EventLoop.Key key, Class<C> type) {
    return type.cast(requireNonNull((Channel) CHANNEL.get(key)));
  }

  /** Lets observers tell whose I/O the operations of {@code channel} are. */
  public static void attach(Handle handle, Channel channel) {
    registrationOf(handle).attach(channel);
  }

  private static Core coreOf(EventLoop loop) {
    return (Core) CORE.get(loop);
  }

  private static Registration registrationOf(Handle handle) {
    return (Registration) REGISTRATION.get(handle);
  }
}
