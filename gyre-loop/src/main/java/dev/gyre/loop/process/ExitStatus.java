package dev.gyre.loop.process;

import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** How a process ended: with a code or by a signal, never both. */
public final class ExitStatus {
  private final int code;
  private final @Nullable Signal signal;

  ExitStatus(int code, int signalNumber) {
    this.code = signalNumber == 0 ? code : 128 + signalNumber;
    this.signal = Signal.ofNumber(signalNumber).orElse(null);
  }

  /** A real-time signal has no {@link Signal}, and shows here as 128 plus its number. */
  public OptionalInt code() {
    return signal == null ? OptionalInt.of(code) : OptionalInt.empty();
  }

  public Optional<Signal> signal() {
    return Optional.ofNullable(signal);
  }

  /** Whether the code is 0. */
  public boolean isSuccess() {
    return code == 0;
  }

  @Override
  public String toString() {
    return signal == null ? "exit code " + code : "signal " + signal;
  }
}
