package dev.gyre.node.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What Linux tells about the machine and this process. Without /proc, each throws ENOTSUP. */
public final class ProcFiles {
  private static final Pattern WORD = Pattern.compile("\\S+");
  private static final int KIB = 1024;

  /** USER_HZ is 100 on every architecture that the JDK runs on. */
  private static final int MILLIS_PER_TICK = 10;

  private ProcFiles() {}

  /** The numbers on a line of /proc/self/status, such as "Uid" or "Groups". */
  public static List<Long> status(String field) {
    return field("self/status", field).stream().map(Long::valueOf).toList();
  }

  /** The umask call cannot read the mask without setting it, for every thread. */
  public static int umask() {
    return Integer.parseInt(field("self/status", "Umask").getFirst(), 8);
  }

  public static long residentBytes() {
    return Long.parseLong(field("self/status", "VmRSS").getFirst()) * KIB;
  }

  /** A line of /proc/meminfo, in bytes. */
  public static long memory(String field) {
    return Long.parseLong(field("meminfo", field).getFirst()) * KIB;
  }

  /** The limit of this process's control group (version 2), or 0 if it has none. */
  public static long memoryLimit() {
    for (String line : read("self/cgroup").lines().filter(l -> l.startsWith("0::")).toList()) {
      try {
        String limit =
            Files.readString(Path.of("/sys/fs/cgroup", line.substring(3), "memory.max")).strip();
        return limit.equals("max") ? 0 : Long.parseLong(limit);
      } catch (IOException _) {
        // The root group, or one without the memory controller.
      }
    }
    return 0;
  }

  /** The first numbers of a file such as "loadavg". */
  public static List<Double> numbers(String file, int count) {
    return words(read(file)).stream().limit(count).map(Double::valueOf).toList();
  }

  /** A setting such as "hostname". */
  public static String kernel(String name) {
    return read("sys/kernel/" + name).strip();
  }

  /** For each processor: its model, its MHz, then user, nice, system, idle and irq milliseconds. */
  public static List<List<Object>> processors() {
    String info = read("cpuinfo");
    List<String> models = values(info, "model name");
    List<String> speeds = values(info, "cpu MHz");
    List<List<Object>> processors = new ArrayList<>();
    for (String line : read("stat").lines().filter(l -> l.matches("cpu\\d.*")).toList()) {
      int index = processors.size();
      List<Object> row = new ArrayList<>();
      row.add(index < models.size() ? models.get(index) : "unknown");
      row.add(index < speeds.size() ? (int) Double.parseDouble(speeds.get(index)) : 0);
      List<String> ticks = words(line);
      for (int column : new int[] {1, 2, 3, 4, 6}) {
        row.add(Long.parseLong(ticks.get(column)) * MILLIS_PER_TICK);
      }
      processors.add(row);
    }
    return processors;
  }

  private static List<String> field(String file, String name) {
    return words(values(read(file), name).stream().findFirst().orElseThrow(() -> missing(file)));
  }

  private static List<String> values(String text, String name) {
    return text.lines()
        .map(line -> line.split(":", 2))
        .filter(pair -> pair.length == 2 && pair[0].strip().equals(name))
        .map(pair -> pair[1].strip())
        .toList();
  }

  private static List<String> words(String text) {
    return WORD.matcher(text).results().map(MatchResult::group).toList();
  }

  private static String read(String file) {
    try {
      return new String(Files.readAllBytes(Path.of("/proc", file)), UTF_8);
    } catch (IOException _) {
      throw missing(file);
    }
  }

  private static SystemException missing(String file) {
    return new SystemException(ErrorCode.ENOTSUP, "open").withPath("/proc/" + file);
  }
}
