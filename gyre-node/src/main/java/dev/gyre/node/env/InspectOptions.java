package dev.gyre.node.env;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the {@code --inspect} options ask for.
 *
 * @param waits the program begins only when a client is there
 * @param pauses it then stops at its first line
 */
public record InspectOptions(String host, int port, boolean waits, boolean pauses) {
  /** Each may have an address after "=". */
  static final List<String> SWITCHES = List.of("--inspect", "--inspect-brk", "--inspect-wait");

  private static final Pattern ADDRESS =
      Pattern.compile("(?<alone>[0-9]*)|(?<host>\\[[0-9a-fA-F:.]+]|[\\w.-]*)(:(?<port>[0-9]+))?");

  /**
   * Gives null if no debugger is wanted.
   *
   * @throws IllegalArgumentException if an address is not one
   */
  public static @Nullable InspectOptions of(Map<String, List<String>> flags) {
    if (SWITCHES.stream().noneMatch(flags::containsKey)) {
      return null;
    }
    boolean pauses = flags.containsKey("--inspect-brk");
    InspectOptions options =
        new InspectOptions(
            "127.0.0.1", 9229, pauses || flags.containsKey("--inspect-wait"), pauses);
    for (String name : List.of("--inspect-port", "--inspect", "--inspect-wait", "--inspect-brk")) {
      for (String address : flags.getOrDefault(name, List.of())) {
        options = options.at(name, address);
      }
    }
    return options;
  }

  public String authority(int boundPort) {
    return host + ":" + boundPort;
  }

  private InspectOptions at(String option, String address) {
    Matcher parts = ADDRESS.matcher(address);
    if (!parts.matches()) {
      throw new IllegalArgumentException(option + " takes [host:]port, not '" + address + "'");
    }
    String name = parts.group("host");
    String digits = name == null ? parts.group("alone") : parts.group("port");
    int number = port;
    if (digits != null && !digits.isEmpty()) {
      number = digits.length() > 5 ? -1 : Integer.parseInt(digits);
    }
    if (number != 0 && (number < 1024 || number > 65535)) {
      throw new IllegalArgumentException(option + " must be 0 or in range 1024 to 65535.");
    }
    return new InspectOptions(name == null || name.isEmpty() ? host : name, number, waits, pauses);
  }
}
