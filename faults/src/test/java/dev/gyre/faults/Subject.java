package dev.gyre.faults;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A language and a back end. Each program exists in both languages, and prints the same. */
record Subject(boolean isJava, String backend) {
  static final boolean FULL = Boolean.getBoolean("gyre.faults.full");

  /** The short form leaves JavaScript on one back end, for it only calls what Java's tests do. */
  static Stream<Subject> all() {
    return Stream.of("uring", "epoll", "nio")
        .flatMap(backend -> Stream.of(new Subject(true, backend), new Subject(false, backend)))
        .filter(subject -> FULL || subject.isJava || subject.backend.equals("uring"));
  }

  static Stream<Subject> inJava() {
    return all().filter(Subject::isJava);
  }

  static int sized(int full, int brief) {
    return FULL ? full : brief;
  }

  /** Runs {@code programs.Name}, or {@code name.js}. */
  Launch launch(String name, Object... arguments) {
    List<String> program = new ArrayList<>();
    if (isJava) {
      program.add(mainClass(name));
    } else {
      program.add("dev.gyre.cli.Main");
      program.add(Path.of("src/test/js", name.toLowerCase(Locale.ROOT) + ".js").toString());
    }
    Stream.of(arguments).map(String::valueOf).forEach(program::add);
    return new Launch(backend, program);
  }

  static String mainClass(String name) {
    return "dev.gyre.faults.programs." + name;
  }

  static String tool(String name) {
    return String.join(File.separator, System.getProperty("java.home"), "bin", name);
  }

  /** One line of the figures that bin/faults prints. */
  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be one more dependency.
  void report(String format, Object... figures) {
    IO.println("FIGURE " + this + ": " + String.format(Locale.ROOT, format, figures));
  }

  @Override
  public String toString() {
    return (isJava ? "Java" : "JavaScript") + " on " + backend;
  }
}
