package dev.gyre.loop.core;

import dev.gyre.loop.BackendKind;
import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.epoll.EpollBackend;
import dev.gyre.loop.backend.linux.LinuxBackend;
import dev.gyre.loop.backend.linux.LinuxSupport;
import dev.gyre.loop.backend.nio.NioBackend;
import dev.gyre.loop.backend.uring.UringBackend;
import dev.gyre.loop.spi.BackendSource;
import java.text.NumberFormat;
import java.text.ParsePosition;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Picks the back end and the size of its pool: from the builder, the environment or the host. */
public final class BackendChoice {
  public static final int MAX_POOL_SIZE = 1024;
  private static final int DEFAULT_POOL_SIZE = 4;

  private BackendChoice() {}

  public static Backend open(
      @Nullable BackendKind kind, int threads, @Nullable BackendSource simulator) {
    if (simulator != null) {
      return simulator.open(threads, BackendChoice::realFiles);
    }
    return switch (kind != null ? kind : kind(System.getenv("GYRE_BACKEND"))) {
      case EPOLL -> {
        LinuxSupport.require();
        yield new EpollBackend(threads);
      }
      case URING -> {
        LinuxSupport.require();
        yield UringBackend.orElseEpoll(threads);
      }
      case NIO -> new NioBackend(threads);
      case SIM ->
          throw new IllegalArgumentException("A simulated loop comes from a Simulation's host");
    };
  }

  public static BackendKind kind(@Nullable String variable) {
    return switch (variable) {
      case "epoll" -> BackendKind.EPOLL;
      case "uring" -> BackendKind.URING;
      case "nio" -> BackendKind.NIO;
      case null -> best();
      case "" -> best();
      default ->
          throw new IllegalArgumentException(
              "GYRE_BACKEND must be uring, epoll or nio, not '" + variable + "'");
    };
  }

  /** As in Node, the leading digits count, none or 0 means 1, and a negative wraps to the most. */
  public static int poolSize(@Nullable String variable) {
    if (variable == null) {
      return DEFAULT_POOL_SIZE;
    }
    NumberFormat digits = NumberFormat.getIntegerInstance(Locale.ROOT);
    digits.setGroupingUsed(false);
    Number number = digits.parse(variable.strip(), new ParsePosition(0));
    long size = number == null ? 0 : number.longValue();
    return size < 0 ? MAX_POOL_SIZE : Math.clamp(size, 1, MAX_POOL_SIZE);
  }

  private static FileCalls realFiles() {
    return kind(System.getenv("GYRE_BACKEND")) == BackendKind.NIO
        ? NioBackend.fileCalls()
        : LinuxBackend.fileCalls();
  }

  private static BackendKind best() {
    return LinuxSupport.isAvailable() ? BackendKind.URING : BackendKind.NIO;
  }
}
