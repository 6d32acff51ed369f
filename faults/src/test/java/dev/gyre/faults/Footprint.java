package dev.gyre.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a process holds, seen from outside. The heap is what is live after a full collection. */
record Footprint(int descriptors, int threads, long heapBytes, long nativeBytes) {
  /** The JVM starts and stops these as it needs them. */
  private static final Pattern ON_DEMAND = Pattern.compile("C[12] Compiler.*\n|Attach.*\n");

  /** Where the JVM counts direct buffers and arenas. */
  private static final Pattern NATIVE = Pattern.compile("Other \\(reserved=\\d+, committed=(\\d+)");

  static Footprint of(Program program) throws IOException {
    String[] histogram = jcmd(program, "GC.class_histogram").strip().split("\\s+", -1);
    Matcher other = NATIVE.matcher(jcmd(program, "VM.native_memory summary scale=1"));
    assertThat(other.find()).as("native memory is tracked").isTrue();
    int threads = 0;
    for (String thread : threadsOf(program)) {
      Path name = inProc(program, "task").resolve(thread).resolve("comm");
      threads += ON_DEMAND.matcher(readIfThere(name)).matches() ? 0 : 1;
    }
    return new Footprint(
        descriptorsOf(program),
        threads,
        Long.parseLong(histogram[histogram.length - 1]),
        Long.parseLong(other.group(1)));
  }

  /** Those that name no file, such as sockets, and those of files that are not the JVM's jars. */
  static int descriptorsOf(Program program) throws IOException {
    try (Stream<Path> links = Files.list(inProc(program, "fd"))) {
      return (int) links.filter(Footprint::isTheProgramsOwn).count();
    }
  }

  static List<String> threadsOf(Program program) {
    return List.of(new File(inProc(program, "task").toString()).list());
  }

  /** Asks the server, on a connection that it already has, until it has closed the others. */
  static void awaitDescriptors(Program program, int most, Client client) throws IOException {
    while (descriptorsOf(program) > most) {
      client.get("/after/20");
    }
  }

  private static boolean isTheProgramsOwn(Path link) {
    try {
      return !Files.readSymbolicLink(link).toString().matches(".*\\.(jar|class)|/(proc|sys)/.*");
    } catch (IOException _) {
      return false;
    }
  }

  private static String readIfThere(Path name) {
    try {
      return Files.readString(name);
    } catch (IOException _) {
      return "Attached thread that has ended\n";
    }
  }

  private static Path inProc(Program program, String entry) {
    return Path.of("/proc", Long.toString(program.process.pid()), entry);
  }

  private static String jcmd(Program program, String command) throws IOException {
    String pid = Long.toString(program.process.pid());
    Process jcmd =
        new ProcessBuilder(Subject.tool("jcmd"), "-J-XX:TieredStopAtLevel=1", pid, command).start();
    return jcmd.inputReader().readAllAsString();
  }
}
