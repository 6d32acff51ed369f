package dev.gyre.node.system;

import dev.gyre.loop.BackendKind;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.backend.Launch;
import dev.gyre.loop.io.Pipe;
import dev.gyre.loop.process.ExitStatus;
import dev.gyre.loop.process.Signal;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a child to its end on a loop of its own, so that the caller's loop stands still. */
public final class BlockingRun {
  private static final int PULSE_MILLIS = 50;

  /** The most that a Java array, and so a Buffer, can hold. */
  private static final long MOST_BYTES = Integer.MAX_VALUE - 8 - (1 << 20);

  /** Node's pipes take this much input at once, so it never learns that a child left it unread. */
  private static final int INPUT_TAKEN_AT_ONCE = 128 * 1024;

  /**
   * What the child is given, and held to.
   *
   * @param timeoutMillis 0 for none
   * @param maxBytes for all that is collected, together
   * @param relays by descriptor, what takes the output that is not to be collected
   * @param pulse runs now and then. What it throws ends the run, and kills the child
   */
  public record Terms(
      ByteBuffer input,
      long timeoutMillis,
      long maxBytes,
      Signal killSignal,
      Map<Integer, Consumer<byte[]>> relays,
      Runnable pulse) {}

  /**
   * {@code problem} is the first reason for which the run was cut short, and {@code killedStarting}
   * is as {@link Child#isStarting} was then.
   */
  public record Outcome(
      long pid,
      @Nullable ExitStatus status,
      Map<Integer, ByteArrayOutputStream> output,
      @Nullable ErrorCode problem,
      boolean killedStarting) {}

  private final Child child;
  private final Terms terms;
  private final Map<Integer, ByteArrayOutputStream> output = new HashMap<>();
  private long collected;
  private boolean killedStarting;
  private @Nullable ExitStatus status;
  private @Nullable ErrorCode problem;

  private BlockingRun(Child child, Terms terms) {
    this.child = child;
    this.terms = terms;
  }

  public static Outcome of(BackendKind backend, Launch launch, Terms terms) {
    try (EventLoop loop = EventLoop.builder().backend(backend).build()) {
      Child child = Child.start(loop, launch);
      try {
        return new BlockingRun(child, terms).complete(loop);
      } finally {
        child.process().kill(Signal.SIGKILL);
      }
    }
  }

  private Outcome complete(EventLoop loop) {
    child.pipes().forEach(this::serve);
    var _ = child.process().exit().then(ended -> status = ended, _ -> false);
    if (terms.timeoutMillis() > 0) {
      loop.setTimeout(() -> cutShort(ErrorCode.ETIMEDOUT), terms.timeoutMillis()).unref();
    }
    loop.setInterval(() -> {}, PULSE_MILLIS).unref();
    while (loop.runOnce()) {
      terms.pulse().run();
    }
    return new Outcome(child.process().pid(), status, output, problem, killedStarting);
  }

  private void serve(int fd, Pipe pipe) {
    boolean mayGoUnread = fd == 0 && terms.input().remaining() <= INPUT_TAKEN_AT_ONCE;
    pipe.onError(
        failure -> {
          if (!mayGoUnread || failure.code() != ErrorCode.EPIPE) {
            note(failure.code());
          }
        });
    if (fd == 0) {
      pipe.write(terms.input());
      pipe.end();
      return;
    }
    Consumer<byte[]> sink = terms.relays().containsKey(fd) ? terms.relays().get(fd) : collector(fd);
    pipe.onData(
        data -> {
          byte[] bytes = new byte[data.remaining()];
          data.get(bytes);
          sink.accept(bytes);
        });
  }

  private Consumer<byte[]> collector(int fd) {
    ByteArrayOutputStream kept = new ByteArrayOutputStream();
    output.put(fd, kept);
    return bytes -> {
      kept.writeBytes(bytes);
      collected += bytes.length;
      if (collected > Math.min(terms.maxBytes(), MOST_BYTES)) {
        cutShort(ErrorCode.ENOBUFS);
      }
    };
  }

  /** The pipes close too, as a grandchild could hold them open for ever. */
  private void cutShort(ErrorCode reason) {
    note(reason);
    killedStarting |= !child.process().isClosed() && Child.isStarting(child.process());
    Signals.send(child.process(), terms.killSignal());
    child.pipes().values().forEach(Pipe::close);
  }

  private void note(ErrorCode reason) {
    if (problem == null) {
      problem = reason;
    }
  }
}
