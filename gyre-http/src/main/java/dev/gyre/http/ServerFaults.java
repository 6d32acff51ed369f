package dev.gyre.http;

import dev.gyre.loop.BackendKind;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.spi.Listeners;
import java.lang.System.Logger.Level;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reports what goes wrong on a server. Listeners run as ticks, so theirs cannot disturb it. */
final class ServerFaults {
  private static final int MAX_CAUSES = 16;

  private record HandlerFault(Request request, Throwable thrown) {}

  private final EventLoop loop;
  private @Nullable Consumer<HandlerFault> handlerListeners;
  private @Nullable Consumer<Throwable> clientListeners;

  ServerFaults(EventLoop loop) {
    this.loop = loop;
  }

  /** Whether {@code thrown} is {@code fault}, or was caused by it. */
  static boolean isBehind(Throwable fault, Throwable thrown) {
    Throwable link = thrown;
    for (int depth = 0; link != null && depth < MAX_CAUSES; depth++, link = link.getCause()) {
      if (link.equals(fault)) {
        return true;
      }
    }
    return false;
  }

  void onHandlerError(BiConsumer<? super Request, ? super Throwable> listener) {
    Consumer<HandlerFault> adapted = fault -> listener.accept(fault.request, fault.thrown);
    handlerListeners = Listeners.add(handlerListeners, LoopDoor.forHandles(loop).bind(adapted));
  }

  void onClientError(Consumer<? super Throwable> listener) {
    clientListeners = Listeners.add(clientListeners, LoopDoor.forHandles(loop).bind(listener));
  }

  void inHandler(Request request, Throwable thrown) {
    if (handlerListeners == null
        && loop.backend() == BackendKind.SIM
        && thrown instanceof AssertionError failed) {
      // A simulation is a test, which a line in the log would let pass.
      loop.nextTick(
          () -> {
            throw failed;
          });
      return;
    }
    Consumer<HandlerFault> listeners =
        handlerListeners != null ? handlerListeners : ServerFaults::log;
    loop.nextTick(() -> listeners.accept(new HandlerFault(request, thrown)));
  }

  /** Not logged: anyone who can connect could fill the log. */
  void ofClient(Throwable fault) {
    Consumer<Throwable> listeners = clientListeners;
    if (listeners != null) {
      loop.nextTick(() -> listeners.accept(fault));
    }
  }

  /** Without the query, where secrets often are. */
  private static void log(HandlerFault fault) {
    String what = "Failed to answer " + fault.request.method() + " " + fault.request.path();
    System.getLogger("dev.gyre.http").log(Level.ERROR, what, fault.thrown);
  }
}
