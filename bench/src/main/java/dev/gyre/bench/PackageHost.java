package dev.gyre.bench;

import dev.gyre.node.NodeRuntime;
import java.io.IOException;
import java.util.Map;

/** Does what bench/js/repeat.js does, with each call made from Java to a separate process. */
final class PackageHost {
  interface Job {
    String run();
  }

  private PackageHost() {}

  /** With no arguments, it only prepares the separate process. */
  static void main(String[] arguments) throws IOException, InterruptedException {
    if (arguments.length == 0) {
      NodeRuntime.prepareSeparateProcess();
      return;
    }
    long halfNanos = Long.parseLong(arguments[1]) * 500_000_000;
    try (var node =
        NodeRuntime.builder().separateProcess().env(Map.of("JOB", arguments[0])).start()) {
      Job job = node.eval("require(process.env.JOB)()", Job.class).join();
      IO.println(job.run().length());
      for (int half = 0; half < 2; half++) {
        long began = System.nanoTime();
        long calls = 0;
        for (; System.nanoTime() - began < halfNanos; calls++) {
          var _ = job.run();
        }
        IO.println((System.nanoTime() - began) / 1e6 / (double) calls);
      }
    }
  }
}
