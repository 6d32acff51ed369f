package dev.gyre.node.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The files that child JVMs run from: copies of the host's jars, and in time what {@link
 * Preparation} adds. Hosts with the same jars and JDK share one folder.
 */
final class Installation {
  private static final List<String> FILES =
      List.of(
          "java.options", "priorities.options", "training.options", "jlink.options", "training.js");
  private static final Path JDK = Path.of(System.getProperty("java.home"));
  private static final boolean IS_LINUX = System.getProperty("os.name").equals("Linux");

  /** Other versions that nobody is using stay too, for a host that is rolled back. */
  private static final int KEPT = 3;

  private static @Nullable Installation current;

  final Path folder;
  final Path runtime;
  final Path cache;

  private final List<String> classPath;

  /** Held for as long as this JVM lives, so that no other host removes the folder. */
  @SuppressWarnings("UnusedVariable")
  private final FileChannel inUse;

  private Installation(Path folder, int libraries, FileChannel inUse) {
    this.folder = folder;
    this.inUse = inUse;
    runtime = folder.resolve("runtime");
    cache = folder.resolve("gyre.aot");
    classPath =
        IntStream.range(0, libraries)
            .mapToObj(i -> folder.resolve("lib").resolve(i + ".jar").toString())
            .toList();
  }

  /** Installs anew if the files have gone, as they do when a cache is cleared. */
  static synchronized Installation get() throws IOException {
    if (current == null || !current.classPath.stream().map(Path::of).allMatch(Files::exists)) {
      current = install();
    }
    return current;
  }

  static String tool(Path home, String name) {
    return home.resolve("bin").resolve(name).toString();
  }

  static String jlink() {
    return tool(JDK, "jlink");
  }

  String optionsOf(String name) {
    return "@" + folder.resolve(name + ".options");
  }

  /** Up to the main class, and as quick to start as it can be by now. */
  List<String> command() throws IOException {
    boolean isPrepared = Files.exists(cache);
    List<String> command = isPrepared ? linked() : java(JDK, "--upgrade-module-path");
    if (isPrepared) {
      command.add("-XX:AOTCache=" + cache);
    }
    if (IS_LINUX && niceness().equals("0")) {
      command.add(optionsOf("priorities"));
      // A host may keep every core busy, and at the command's niceness Graal would then hardly run.
      command.addAll(List.of("-XX:CompilerThreadPriority=1", "-XX:JavaPriority10_To_OSPriority=5"));
    }
    return command;
  }

  /** For the linked runtime, with no cache. */
  List<String> linked() {
    return java(runtime, "--module-path");
  }

  private List<String> java(Path home, String compilerOption) {
    List<String> command =
        new ArrayList<>(
            List.of(
                tool(home, "java"),
                optionsOf("java"),
                "-XX:-FlightRecorder",
                "-Dpolyglot.engine.userResourceCache=" + folder.resolve("engine"),
                // The DNS client logs through SLF4J, which would warn that it has no provider.
                "-Dslf4j.internal.verbosity=ERROR",
                "-cp",
                String.join(File.pathSeparator, classPath),
                compilerOption,
                folder.resolve("compiler").toString(),
                "--add-modules",
                "jdk.graal.compiler"));
    if (IS_LINUX) {
      command.add("-XX:+UseTransparentHugePages");
    }
    return command;
  }

  /** After the command's name, it is the 17th field. */
  private static String niceness() throws IOException {
    String stat = Files.readString(Path.of("/proc/self/stat"), ISO_8859_1);
    return stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1)[16];
  }

  private static Installation install() throws IOException {
    Jars jars = new Jars();
    Path root = PrivateFolder.find();
    Path folder = root.resolve(fingerprint(jars));
    // Hosts take turns, so none sees a folder that is half made or half removed.
    try (FileChannel turn = FileChannel.open(root.resolve("lock"), CREATE, WRITE);
        FileLock _ = turn.lock()) {
      Path marker = folder.resolve("whole");
      if (!Files.exists(marker) || current != null) {
        PrivateFolder.delete(folder);
        fill(folder, jars);
        Files.createFile(marker);
      }
      Files.setLastModifiedTime(folder, FileTime.from(Instant.now()));
      FileChannel inUse = FileChannel.open(marker, READ);
      try {
        var _ = inUse.lock(0, Long.MAX_VALUE, true);
      } catch (OverlappingFileLockException _) {
        // Another copy of this class has it, as in an application server.
      }
      removeUnused(root);
      return new Installation(folder, jars.libraries.size(), inUse);
    }
  }

  private static String fingerprint(Jars jars) throws IOException {
    StringBuilder all = new StringBuilder(JDK + " " + Runtime.version());
    for (Jars.Jar jar : Stream.concat(jars.libraries.stream(), jars.compiler.stream()).toList()) {
      CRC32C sum = new CRC32C();
      jar.writeTo(new CheckedOutputStream(OutputStream.nullOutputStream(), sum));
      all.append(' ').append(sum.getValue());
    }
    return UUID.nameUUIDFromBytes(all.toString().getBytes(UTF_8)).toString();
  }

  private static void fill(Path folder, Jars jars) throws IOException {
    copy(jars.libraries, folder.resolve("lib"));
    copy(jars.compiler, folder.resolve("compiler"));
    for (String name : FILES) {
      try (InputStream content = requireNonNull(Installation.class.getResourceAsStream(name))) {
        Files.copy(content, folder.resolve(name));
      }
    }
  }

  private static void copy(Set<Jars.Jar> jars, Path folder) throws IOException {
    Files.createDirectories(folder);
    int count = 0;
    for (Jars.Jar jar : jars) {
      Path file = folder.resolve(count++ + ".jar");
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
        jar.writeTo(out);
      }
      removeSignature(file);
    }
  }

  /**
   * A signed jar is checked anew by every JVM that loads from it, and is left out of the AOT cache.
   */
  private static void removeSignature(Path jar) throws IOException {
    try (FileSystem content = FileSystems.newFileSystem(jar)) {
      Path meta = content.getPath("META-INF");
      if (Files.isDirectory(meta)) {
        try (var signatures = Files.newDirectoryStream(meta, "*.{SF,RSA,DSA}")) {
          for (Path signature : signatures) {
            Files.delete(signature);
          }
        }
      }
    }
  }

  private static void removeUnused(Path root) throws IOException {
    List<Path> older;
    try (Stream<Path> all = Files.list(root)) {
      older =
          all.filter(Files::isDirectory)
              .sorted(Comparator.comparing((Path path) -> path.toFile().lastModified()).reversed())
              .skip(KEPT)
              .toList();
    }
    for (Path folder : older) {
      if (isUnused(folder.resolve("whole"))) {
        Files.delete(folder.resolve("whole"));
        PrivateFolder.delete(folder);
      }
    }
  }

  private static boolean isUnused(Path marker) throws IOException {
    try (FileChannel file = FileChannel.open(marker, CREATE, WRITE)) {
      return file.tryLock() != null;
    } catch (OverlappingFileLockException _) {
      return false;
    }
  }
}
