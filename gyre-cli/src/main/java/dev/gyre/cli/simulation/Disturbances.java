package dev.gyre.cli.simulation;

import dev.gyre.loop.ErrorCode;
import dev.gyre.sim.Host;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The faults that the command line and {@code gyre:sim} ask for, which both give as text. */
final class Disturbances {
  private Disturbances() {}

  /**
   * Returns what undoes it, if anything does. Throws IllegalArgumentException for a bad argument.
   */
  static @Nullable Runnable apply(Host host, String how, List<String> values) {
    String first = values.getFirst();
    switch (how) {
      case "latency" -> host.loopback().latency(millis(first), millis(values.getLast()));
      case "workTime" -> host.workTime(millis(first), millis(values.getLast()));
      case "resets" -> host.loopback().resets(number(first));
      case "datagramLoss" -> host.loopback().datagramLoss(number(first));
      case "reset" -> host.loopback().reset(port(first));
      case "partition" -> host.loopback().partition(port(first));
      case "heal" -> host.loopback().heal(port(first));
      default -> {
        return host.disk()
                .fail(first, Path.of(values.get(3)), code(values.get(1)), number(values.get(2)))
            ::close;
      }
    }
    return null;
  }

  static Duration millis(String text) {
    return Duration.ofNanos((long) (number(text) * 1e6));
  }

  private static double number(String text) {
    if (!text.matches("\\d+(\\.\\d+)?(e-\\d+)?")) {
      throw new IllegalArgumentException(
          "Expected a number that is not negative, but got '" + text + "'");
    }
    return Double.parseDouble(text);
  }

  private static int port(String text) {
    if (!text.matches("-1|\\d{1,5}")) {
      throw new IllegalArgumentException("Expected a port, but got '" + text + "'");
    }
    return Integer.parseInt(text);
  }

  private static ErrorCode code(String name) {
    return Arrays.stream(ErrorCode.values())
        .filter(code -> code.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("There is no error code '" + name + "'"));
  }
}
