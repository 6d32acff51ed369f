package dev.gyre.sim;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.sim.choice.Chance;
import dev.gyre.sim.choice.Choice;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Makes one host's file calls fail. Those that do not fail reach the real disk. */
public final class Disk {
  private final Chance.Topic strikes;
  private final List<Fault> faults = new ArrayList<>();

  Disk(Chance chance) {
    strikes = chance.topic(Choice.FAULT, "disk");
  }

  /**
   * From now on, fails {@code call} with {@code code} for {@code path} and everything under it.
   *
   * @param call as {@link SystemException#syscall} names it: "open", "write", "fsync", "rename".
   *     One on an open file goes by the path that opened it.
   */
  public Fault fail(String call, Path path, ErrorCode code) {
    return fail(call, path, code, 1);
  }

  /** As {@link #fail(String, Path, ErrorCode)}, each time with the given probability. */
  public Fault fail(String call, Path path, ErrorCode code, double probability) {
    if (!FaultyFiles.CALLS.contains(call)) {
      throw new IllegalArgumentException(
          "There is no file call '" + call + "'. There are " + FaultyFiles.CALLS);
    }
    Fault fault =
        new Fault(call, whole(path), requireNonNull(code), Arguments.probability(probability));
    faults.add(fault);
    return fault;
  }

  void strike(String call, String path) {
    for (Fault fault : faults) {
      if (fault.call.equals(call)
          && whole(Path.of(path)).startsWith(fault.path)
          && strikes.happens(
              "'" + call + " " + path + "' fails with " + fault.code, fault.probability)) {
        throw new SystemException(fault.code, call);
      }
    }
  }

  private static Path whole(Path path) {
    return path.toAbsolutePath().normalize();
  }

  /** A failure that is in force until it is closed. */
  public final class Fault implements AutoCloseable {
    private final String call;
    private final Path path;
    private final ErrorCode code;
    private final double probability;

    private Fault(String call, Path path, ErrorCode code, double probability) {
      this.call = call;
      this.path = path;
      this.code = code;
      this.probability = probability;
    }

    @Override
    public void close() {
      faults.remove(this);
    }
  }
}
