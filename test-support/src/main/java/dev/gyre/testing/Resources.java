package dev.gyre.testing;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The threads and descriptors that this process holds at one moment. */
record Resources(Set<Thread> threads, Set<String> descriptors) {
  /** Started on demand by the JDK, JUnit or Truffle, and kept for the life of the JVM. */
  private static final Pattern SHARED_THREAD =
      Pattern.compile(
          "ForkJoinPool.*|VirtualThread-un(block|park)er|process reaper.*|junit-jupiter-.*|Cleaner-.*"
              + "|Attach Listener|SIG\\w+ handler|CompletableFutureDelayScheduler|Truffle.*");

  /** Opened by class loading, seeding and the JVM's own sampling. */
  private static final Pattern SHARED_DESCRIPTOR =
      Pattern.compile("\\d+ -> (.*\\.(jar|class)|/dev/u?random|/proc(/.*)?|/sys/.*)");

  private static final Pattern BUSY_REAPER = Pattern.compile("process reaper \\(pid (\\d+)\\)");

  private static final Duration TIME_TO_FINISH = Duration.ofSeconds(5);

  static Resources inUse() {
    return new Resources(Thread.getAllStackTraces().keySet(), openDescriptors());
  }

  List<String> leakedSince() throws InterruptedException {
    List<String> leaks = new ArrayList<>();
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (!threads.contains(thread)
          && !SHARED_THREAD.matcher(thread.getName()).matches()
          && !thread.join(TIME_TO_FINISH)) {
        leaks.add("thread " + thread.getName());
      }
    }
    awaitReapers();
    for (String descriptor : openDescriptors()) {
      if (!descriptors.contains(descriptor) && !SHARED_DESCRIPTOR.matcher(descriptor).matches()) {
        leaks.add("descriptor " + descriptor);
      }
    }
    return leaks;
  }

  /**
   * The JDK closes a child's pipes just after {@code waitFor} returns, on a pooled thread that has
   * the child's id in its name until then.
   */
  private static void awaitReapers() throws InterruptedException {
    long deadline = System.nanoTime() + TIME_TO_FINISH.toNanos();
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      while (isReaping(thread) && System.nanoTime() - deadline < 0) {
        thread.join(Duration.ofMillis(1));
      }
    }
  }

  private static boolean isReaping(Thread thread) {
    Matcher reaper = BUSY_REAPER.matcher(thread.getName());
    return reaper.matches() && ProcessHandle.of(Long.parseLong(reaper.group(1))).isEmpty();
  }

  /** Empty where there is no /proc. */
  private static Set<String> openDescriptors() {
    Set<String> open = new HashSet<>();
    File[] links = new File("/proc/self/fd").listFiles();
    for (File link : links == null ? new File[0] : links) {
      try {
        open.add(link.getName() + " -> " + Files.readSymbolicLink(link.toPath()));
      } catch (IOException _) {
        // Closed since the listing, as the listing's own descriptor always is.
      }
    }
    return open;
  }
}
