package dev.gyre.sim;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.AttributeCalls;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.FileStat;
import dev.gyre.loop.backend.TreeCalls;
import dev.gyre.sim.disk.CallProxy;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stands before the real file calls, to fail those that the {@link Disk} says. It also numbers the
 * descriptors, as the real numbers depend on what else the JVM has open. A proxy, because the forty
 * calls are all alike in this: each takes a descriptor first, or paths.
 */
final class FaultyFiles {
  private static final Set<String> NO_CALLS =
      Set.of("tree", "attributes", "watches", "transfer", "size", "randomNames");

  static final Set<String> CALLS =
      Stream.of(FileCalls.class, TreeCalls.class, AttributeCalls.class)
          .flatMap(calls -> Arrays.stream(calls.getMethods()))
          .map(Method::getName)
          .filter(name -> !NO_CALLS.contains(name))
          .collect(Collectors.toCollection(TreeSet::new));

  private static final int FIRST_DESCRIPTOR = 3;

  private final Disk disk;
  private final Map<Integer, Opened> opened;
  private final BitSet numbers;

  private record Opened(int realFd, String path) {}

  /** The files that one host has open. */
  static final class Descriptors {
    private final Map<Integer, Opened> opened = new HashMap<>();
    private final BitSet numbers = new BitSet();
  }

  private FaultyFiles(Disk disk, Descriptors descriptors) {
    opened = descriptors.opened;
    numbers = descriptors.numbers;
    this.disk = disk;
  }

  static FileCalls before(FileCalls real, Disk disk, Descriptors descriptors) {
    return new FaultyFiles(disk, descriptors).proxy(FileCalls.class, real);
  }

  private <T> T proxy(Class<T> type, T real) {
    return CallProxy.of(type, (method, arguments) -> call(real, method, arguments));
  }

  private @Nullable Object call(Object real, Method method, Object[] arguments) {
    return switch (method.getName()) {
      case "tree" -> proxy(TreeCalls.class, ((FileCalls) real).tree());
      case "attributes" -> proxy(AttributeCalls.class, ((FileCalls) real).attributes());
      case "watches" -> throw new NotSimulatedException("file watchers");
      // The caller then reads and writes, which can be made to fail.
      case "transfer" -> 0L;
      case "open" -> {
        String path = (String) arguments[0];
        if (isFifo((FileCalls) real, path)) {
          throw new NotSimulatedException("named pipes");
        }
        yield register((Integer) onPaths(real, method, arguments), path);
      }
      default ->
          arguments.length > 0 && arguments[0] instanceof Integer fd && fd >= FIRST_DESCRIPTOR
              ? onOpenFile(real, method, fd, arguments)
              : onPaths(real, method, arguments);
    };
  }

  /** Opening one would block the only thread, until the other end is opened. Not so /dev/stdin. */
  private static boolean isFifo(FileCalls real, String path) {
    try {
      return !path.startsWith("/dev/")
          && (real.stat(path).mode() & FileStat.TYPE_MASK) == FileStat.FIFO;
    } catch (SystemException _) {
      return false;
    }
  }

  private int register(@Nullable Integer realFd, String path) {
    int fd = numbers.nextClearBit(FIRST_DESCRIPTOR);
    numbers.set(fd);
    opened.put(fd, new Opened(requireNonNull(realFd), path));
    return fd;
  }

  private @Nullable Object onPaths(Object real, Method method, Object[] arguments) {
    for (Object argument : arguments) {
      if (argument instanceof String path) {
        disk.strike(method.getName(), path);
      }
    }
    return CallProxy.forward(real, method, arguments);
  }

  private @Nullable Object onOpenFile(Object real, Method method, int fd, Object[] arguments) {
    String call = method.getName();
    Opened file = opened.get(fd);
    if (file == null) {
      throw new SystemException(ErrorCode.EBADF, call);
    }
    arguments[0] = file.realFd;
    if (!call.equals("close")) {
      disk.strike(call, file.path);
      return CallProxy.forward(real, method, arguments);
    }
    // As on Linux, a close that fails has freed the descriptor all the same.
    opened.remove(fd);
    numbers.clear(fd);
    CallProxy.forward(real, method, arguments);
    disk.strike(call, file.path);
    return null;
  }
}
