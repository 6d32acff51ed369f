package dev.gyre.node.jvm;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A child JVM that compiles JavaScript, and the socket on which it will call back. */
public final class ChildJvm implements AutoCloseable {
  /** The first argument of a training run. */
  public static final String TRAIN = "--train";

  /** The status with which a JVM exits on running out of memory, if told to. */
  public static final int OUT_OF_MEMORY = 3;

  /** How long a child that was told to end may take. */
  public static final Duration GRACE = Duration.ofSeconds(2);

  private static final long ENGINE_BYTES = 128L << 20;

  private final Path socket;
  private final ServerSocketChannel listener;
  private final Process process;

  private ChildJvm(Path socket, ServerSocketChannel listener, Process process) {
    this.socket = socket;
    this.listener = listener;
    this.process = process;
    var _ = process.onExit().thenRun(this::stopListening);
  }

  /** Runs {@code main} with the socket's path. {@link Long#MAX_VALUE} is no limit. */
  public static ChildJvm start(Class<?> main, long memoryLimit) throws IOException {
    Installation installation = Installation.get();
    List<String> command = installation.command();
    Preparation.inBackground(installation, main);
    command.add("-XX:+ExitOnOutOfMemoryError");
    if (memoryLimit != Long.MAX_VALUE) {
      command.add(1, "-Xmx" + ((memoryLimit >> 10) + (ENGINE_BYTES >> 10)) + "k");
    }
    // Only this user can enter the folder. It is not the installation's, whose path may be too
    // long.
    Path socket = Files.createTempDirectory("gyre").resolve("link");
    ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    try {
      listener.bind(UnixDomainSocketAddress.of(socket));
      command.addAll(List.of(main.getName(), socket.toString()));
      ProcessBuilder child =
          builder(command).redirectOutput(Redirect.INHERIT).redirectError(Redirect.INHERIT);
      return new ChildJvm(socket, listener, child.start());
    } catch (IOException | RuntimeException failure) {
      remove(listener, socket);
      throw failure;
    }
  }

  /**
   * Options that the environment gives every JVM, such as agents and ports, are the host's alone.
   */
  static ProcessBuilder builder(List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command);
    Map<String, String> environment = builder.environment();
    environment
        .keySet()
        .removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    if (System.getProperty("os.name").equals("Linux")) {
      // The JVM decodes file names by the locale; Node takes them as UTF-8 in any.
      environment.put("LC_ALL", "C.UTF-8");
    }
    return builder;
  }

  public SocketChannel accept() throws IOException {
    try {
      return listener.accept();
    } catch (ClosedChannelException _) {
      throw new IOException("Its JVM exited with the status " + awaitExit());
    } finally {
      stopListening();
    }
  }

  /** Kills it if it is still there after that time. */
  public void endWithin(Duration time) {
    var _ =
        process
            .onExit()
            .completeOnTimeout(process, time.toMillis(), TimeUnit.MILLISECONDS)
            .thenRun(() -> process.toHandle().destroyForcibly());
  }

  public int awaitExit() {
    endWithin(GRACE);
    return process.onExit().join().exitValue();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
    stopListening();
  }

  private void stopListening() {
    try {
      remove(listener, socket);
    } catch (IOException _) {
      // An empty folder among the temporary files does no harm.
    }
  }

  private static void remove(ServerSocketChannel listener, Path socket) throws IOException {
    listener.close();
    Files.deleteIfExists(socket);
    Files.deleteIfExists(socket.getParent());
  }
}
