package dev.gyre.node.system;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.process.ChildProcess;
import dev.gyre.loop.process.Signal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Signals by their numbers on Linux, which is the order in which {@link Signal} lists them. */
public final class Signals {
  private static final List<Signal> ALL = List.of(Signal.values());

  private Signals() {}

  public static Map<String, Integer> numbers() {
    Map<String, Integer> numbers = new LinkedHashMap<>();
    ALL.forEach(signal -> numbers.put(signal.name(), ALL.indexOf(signal) + 1));
    return numbers;
  }

  public static Signal of(int number) {
    if (number < 1 || number > ALL.size()) {
      throw new SystemException(ErrorCode.EINVAL, "kill");
    }
    return ALL.get(number - 1);
  }

  /** For a child that must end: SIGKILL stands in for a signal that cannot be sent. */
  static void send(ChildProcess child, Signal signal) {
    try {
      child.kill(signal);
    } catch (SystemException _) {
      child.kill(Signal.SIGKILL);
    }
  }
}
