package dev.gyre.loop.process;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.Launch;
import dev.gyre.loop.backend.ProcessChannel;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.io.Pipe;
import dev.gyre.loop.process.wiring.GroupLaunch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Another program, started by this one. The handle keeps the loop alive until the child ends, and
 * then closes, as does {@link #stdin}. Its output pipes stay open until read to their end or
 * closed.
 *
 * <p>Closing the handle or the loop earlier closes all its pipes and lets the child run on. It is
 * still reaped when it ends.
 */
public final class ChildProcess extends Handle {
  private final String program;
  private final ProcessChannel process;
  private final ChannelOperation.Exit wait;
  private final @Nullable Pipe stdin;
  private final @Nullable Pipe stdout;
  private final @Nullable Pipe stderr;
  private final SharedOutcome<ExitStatus> exit;
  private final @Nullable Rendezvous rendezvous;
  private boolean exited;

  /** For Gyre's own modules. Its pipes remain the caller's. */
  public ChildProcess(EventLoop.Key key, String program) {
    this(key.loop(), program, LoopDoor.channelOf(key, ProcessChannel.class), false, null);
  }

  private ChildProcess(
      EventLoop loop,
      String program,
      ProcessChannel process,
      boolean takesPipes,
      @Nullable Rendezvous rendezvous) {
    super(LoopDoor.key(loop, process));
    this.program = program;
    this.process = process;
    this.rendezvous = rendezvous;
    stdin = takesPipes ? wrap(loop, process.pipe(0), true) : null;
    stdout = takesPipes ? wrap(loop, process.pipe(1), false) : null;
    stderr = takesPipes ? wrap(loop, process.pipe(2), false) : null;
    exit = new SharedOutcome<>(loop);
    wait = new ChannelOperation.Exit(process, this::ended);
    LoopDoor.forHandles(loop).backend().submit(wait);
    setActive(true);
  }

  /**
   * Describes a child. No shell reads the arguments. A program without a slash is looked up on this
   * process's PATH.
   */
  public static Builder builder(EventLoop loop, String program, String... arguments) {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.addFirst(program);
    return builder(loop, command);
  }

  /** As {@link #builder(EventLoop, String, String...)}, with the program first in the list. */
  public static Builder builder(EventLoop loop, List<String> command) {
    return new Builder(loop, List.copyOf(command));
  }

  public long pid() {
    return process.pid();
  }

  /** The child's input. Like the other two, throws IllegalStateException unless it is piped. */
  public Pipe stdin() {
    return piped(stdin, "stdin");
  }

  /** A child waits when this pipe is full, so read it, or {@link Stdio#IGNORE} it. */
  public Pipe stdout() {
    return piped(stdout, "stdout");
  }

  public Pipe stderr() {
    return piped(stderr, "stderr");
  }

  /**
   * How the child ended. Output may still wait in the pipes. Rejected with ECANCELED if the handle
   * is closed first.
   */
  public Promise<ExitStatus> exit() {
    checkThread();
    return exit.promise();
  }

  /**
   * The channel, once the child has called {@link MessageChannel#toParent}; ENOTCONN if it ends
   * without. Like an output pipe, the channel outlasts the child until it is read to its end.
   *
   * @throws IllegalStateException unless {@link Builder#messageChannel} asked for one
   */
  public Promise<MessageChannel> messageChannel() {
    checkThread();
    if (rendezvous == null) {
      throw new IllegalStateException("The child was started without a message channel");
    }
    return rendezvous.channel();
  }

  /** Sends SIGTERM. */
  public boolean kill() {
    return kill(Signal.SIGTERM);
  }

  /**
   * Sends a signal, or returns false if the child has ended or the handle is closed.
   *
   * @throws SystemException ENOTSUP on the nio back end, but for SIGTERM and SIGKILL
   */
  public boolean kill(Signal signal) {
    checkThread();
    if (isClosed()) {
      return false;
    }
    process.kill(signal.number);
    return true;
  }

  @Override
  public ChildProcess ref() {
    super.ref();
    return this;
  }

  @Override
  public ChildProcess unref() {
    super.unref();
    return this;
  }

  @Override
  public String toString() {
    return "ChildProcess[" + program + ", pid " + pid() + "]";
  }

  @Override
  protected void release() {
    process.close();
    closeIfPiped(stdin);
    if (!exited) {
      closeIfPiped(stdout);
      closeIfPiped(stderr);
      exit.reject(new SystemException(ErrorCode.ECANCELED, "waitpid"));
    }
    if (rendezvous != null) {
      if (exited) {
        rendezvous.childEnded();
      } else {
        rendezvous.close();
      }
    }
  }

  private void ended() {
    exited = true;
    if (wait.error == null) {
      exit.resolve(new ExitStatus(wait.code, wait.signal));
    } else {
      exit.reject(wait.error);
    }
    close();
  }

  private static @Nullable Pipe wrap(EventLoop loop, @Nullable StreamChannel end, boolean writes) {
    return end == null ? null : new Pipe(LoopDoor.key(loop, end), writes);
  }

  private static Pipe piped(@Nullable Pipe pipe, String name) {
    if (pipe == null) {
      throw new IllegalStateException("The child's " + name + " is not piped");
    }
    return pipe;
  }

  private static void closeIfPiped(@Nullable Pipe pipe) {
    if (pipe != null) {
      pipe.close();
    }
  }

  /** By default a child has three pipes, and this process's environment and directory. */
  public static final class Builder {
    private final EventLoop loop;
    private final List<String> command;
    private final Map<String, Optional<String>> variables = new LinkedHashMap<>();
    private boolean inheritsEnvironment = true;
    private @Nullable Path directory;
    private Stdio stdin = Stdio.PIPE;
    private Stdio stdout = Stdio.PIPE;
    private Stdio stderr = Stdio.PIPE;
    private boolean detached;
    private boolean messageChannel;

    private Builder(EventLoop loop, List<String> command) {
      if (command.isEmpty() || command.getFirst().isEmpty()) {
        throw new IllegalArgumentException("The command names no program");
      }
      command.forEach(word -> checkNoNul(word, "An argument"));
      this.loop = requireNonNull(loop);
      this.command = command.stream().map(Builder::wellFormed).toList();
    }

    public Builder stdin(Stdio stdin) {
      this.stdin = requireNonNull(stdin);
      return this;
    }

    public Builder stdout(Stdio stdout) {
      this.stdout = requireNonNull(stdout);
      return this;
    }

    public Builder stderr(Stdio stderr) {
      this.stderr = requireNonNull(stderr);
      return this;
    }

    /** Sets all three streams. */
    public Builder stdio(Stdio all) {
      return stdin(all).stdout(all).stderr(all);
    }

    /** Sets a variable, or with null removes it. */
    public Builder environment(String name, @Nullable String value) {
      checkNoNul(name + value, "An environment variable");
      if (name.isEmpty() || name.contains("=")) {
        throw new IllegalArgumentException(
            "Not the name of an environment variable: '" + name + "'");
      }
      variables.put(wellFormed(name), Optional.ofNullable(value).map(Builder::wellFormed));
      return this;
    }

    /** With false, the child has only the variables that are set here. */
    public Builder inheritEnvironment(boolean inherit) {
      inheritsEnvironment = inherit;
      return this;
    }

    /** The child's working directory, from which a relative program is found too. */
    public Builder directory(Path directory) {
      this.directory = requireNonNull(directory);
      return this;
    }

    /** With true, the child leads a new session, out of reach of Ctrl-C. ENOTSUP on nio. */
    public Builder detached(boolean detached) {
      this.detached = detached;
      return this;
    }

    /** With true, a child that runs Gyre can call {@link MessageChannel#toParent}. */
    public Builder messageChannel(boolean offered) {
      messageChannel = offered;
      return this;
    }

    /**
     * Starts a child. The builder can be used again.
     *
     * @throws SystemException such as ENOENT if there is no such program or directory
     */
    public ChildProcess start() {
      Backend backend = LoopDoor.forHandles(loop).backendForOpening();
      Rendezvous rendezvous = messageChannel ? new Rendezvous(loop) : null;
      try {
        return new ChildProcess(
            loop,
            command.getFirst(),
            backend.processes().spawn(launch(rendezvous)),
            true,
            rendezvous);
      } catch (SystemException failure) {
        if (rendezvous != null) {
          rendezvous.close();
        }
        throw failure.withPath(command.getFirst());
      }
    }

    private Launch launch(@Nullable Rendezvous rendezvous) {
      Map<String, Optional<String>> changes = new LinkedHashMap<>(variables);
      // Removed otherwise, as this process's own channel is not the child's.
      changes.put(
          Rendezvous.VARIABLE, Optional.ofNullable(rendezvous).map(at -> at.path.toString()));
      List<Launch.Wiring> streams = List.of(stdin.wiring, stdout.wiring, stderr.wiring);
      return GroupLaunch.complete(
          new Launch(command, inheritsEnvironment, changes, directory, streams, detached, null));
    }

    /** The JDK would encode a lone surrogate as "?", which a shell takes for any character. */
    private static String wellFormed(String text) {
      return text.replaceAll("\\p{Cs}", "\uFFFD");
    }

    private static void checkNoNul(String text, String what) {
      if (text.indexOf('\0') >= 0) {
        throw new IllegalArgumentException(what + " contains a NUL character");
      }
    }
  }
}
