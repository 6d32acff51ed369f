package dev.gyre.node.jvm;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Makes an installation start several times as fast, with an AOT cache. Upgrading the JDK's empty
 * module of the compiler's name would rule that out, so it first links a runtime without it. Each
 * step's result is kept, so that hosts which live briefly get there too.
 */
public final class Preparation {
  private static final Duration STEP_LIMIT = Duration.ofMinutes(30);
  private static final Path NICE = Path.of("/usr/bin/nice");
  private static final AtomicBoolean HAS_BEGUN = new AtomicBoolean();

  private final Installation installation;
  private final Path scratch;
  private final boolean yields;

  private Preparation(Installation installation, boolean yields) {
    this.installation = installation;
    this.yields = yields;
    scratch = installation.folder.resolve("preparing");
  }

  /** {@code main} is the child's. */
  public static void now(Class<?> main) throws IOException, InterruptedException {
    new Preparation(Installation.get(), false).run(main);
  }

  /** With the processor time that nothing else wants. */
  static void inBackground(Installation installation, Class<?> main) {
    if (Files.exists(installation.cache) || HAS_BEGUN.getAndSet(true)) {
      return;
    }
    Thread.ofPlatform()
        .name("gyre-node-preparation")
        .daemon()
        .start(
            () -> {
              try {
                new Preparation(installation, true).run(main);
              } catch (IOException | InterruptedException | OverlappingFileLockException failure) {
                System.getLogger(Preparation.class.getName())
                    .log(
                        System.Logger.Level.INFO,
                        "Separate processes will start slowly: " + failure.getMessage());
              } catch (IllegalStateException _) {
                // The host is shutting down. The next one goes on from here.
              }
            });
  }

  private void run(Class<?> main) throws IOException, InterruptedException {
    // A file's lock is the whole JVM's, so its threads take turns by themselves.
    synchronized (Preparation.class) {
      try (FileChannel turn =
              FileChannel.open(installation.folder.resolve("preparing.lock"), CREATE, WRITE);
          FileLock _ = turn.lock()) {
        Path record = installation.folder.resolve("gyre.record");
        if (!Files.exists(installation.cache)) {
          make(
              installation.runtime,
              made ->
                  List.of(
                      Installation.jlink(),
                      installation.optionsOf("jlink"),
                      "--output",
                      made.toString()));
          make(
              record,
              made ->
                  java(
                      installation.optionsOf("training"),
                      "-XX:AOTConfiguration=" + made,
                      main.getName(),
                      ChildJvm.TRAIN,
                      installation.folder.resolve("training.js").toString()));
          make(
              installation.cache,
              made ->
                  java(
                      "-XX:AOTMode=create",
                      "-XX:AOTConfiguration=" + record,
                      "-XX:AOTCache=" + made));
          Files.delete(record);
          PrivateFolder.delete(scratch);
        }
      }
    }
  }

  private List<String> java(String... arguments) {
    return Stream.concat(installation.linked().stream(), Stream.of(arguments)).toList();
  }

  /** In a new folder, since a step whose host was killed may still be writing in its own. */
  private void make(Path product, Function<Path, List<String>> command)
      throws IOException, InterruptedException {
    if (Files.exists(product)) {
      return;
    }
    Path folder = Files.createTempDirectory(Files.createDirectories(scratch), "step");
    Path made = folder.resolve("product");
    Path log = folder.resolve("log");
    List<String> words = new ArrayList<>(command.apply(made));
    if (yields && Files.isExecutable(NICE)) {
      words.addAll(0, List.of(NICE.toString(), "-n", "19"));
    }
    Process step =
        ChildJvm.builder(words)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    Thread withHost = new Thread(step::destroyForcibly);
    try {
      Runtime.getRuntime().addShutdownHook(withHost);
      if (!step.waitFor(STEP_LIMIT) || step.exitValue() != 0) {
        throw new IOException(product.getFileName() + " could not be made; see " + log);
      }
      Files.move(made, product, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      step.destroyForcibly();
      Runtime.getRuntime().removeShutdownHook(withHost);
    }
  }
}
