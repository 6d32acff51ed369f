package dev.gyre.examples.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the code in the docs. A page's blocks go, in order, where its frame in {@code frames/} says
 * {@code // BLOCK}. The frame supplies what they take for granted, and checks what they do.
 */
class DocsTest {
  private static final Path FRAMES = Path.of("src/test/resources/frames");
  private static final Pattern PLACE = Pattern.compile("// BLOCK");
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  @TempDir Path folder;

  record Page(Path file, String language) {
    List<String> blocks() {
      try {
        return Pattern.compile("(?ms)^ *```" + language + "$(.*?)^ *```$")
            .matcher(Files.readString(file))
            .results()
            .map(block -> block.group(1))
            .toList();
      } catch (IOException failure) {
        throw new AssertionError(failure);
      }
    }

    String framed() throws IOException {
      String name = file.getFileName().toString().replace(".md", "." + language + ".txt");
      String frame = Files.readString(FRAMES.resolve(name));
      var blocks = new ArrayList<>(blocks());
      assertThat(PLACE.matcher(frame).results()).as("places in " + name).hasSameSizeAs(blocks);
      return PLACE.matcher(frame).replaceAll(_ -> Matcher.quoteReplacement(blocks.removeFirst()));
    }
  }

  static Stream<Page> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Path.of("../docs"))) {
      return Stream.concat(Stream.of(Path.of("../README.md")), docs.sorted().toList().stream())
          .filter(file -> file.toString().endsWith(".md"))
          .flatMap(file -> Stream.of(new Page(file, "java"), new Page(file, "js")))
          .filter(page -> !page.blocks().isEmpty());
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void run(Page page) throws Exception {
    String program = page.framed().replaceAll("\\b(8080|8443)\\b", freePort());
    if (page.language.equals("js")) {
      Files.writeString(folder.resolve("page.js"), program);
      assertRuns("dev.gyre.cli.Main", "page.js");
    } else {
      compile(Files.readString(FRAMES.resolve("imports.txt")) + program);
      assertRuns("Page");
    }
  }

  private static String freePort() throws IOException {
    try (var probe = new ServerSocket(0)) {
      return String.valueOf(probe.getLocalPort());
    }
  }

  private void compile(String program) throws IOException {
    Path source = Files.writeString(folder.resolve("Page.java"), program);
    var complaints = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, complaints, complaints, "-proc:none", "-cp", CLASS_PATH, source.toString());
    assertThat(status).as("%s", complaints).isZero();
  }

  /** A frame prints "checked" at its end, so that one which stops short does not pass. */
  private void assertRuns(String... program) throws Exception {
    Path output = folder.resolve("output");
    Process process =
        new ProcessBuilder(Props.java(folder + ":" + CLASS_PATH, program))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      process.getOutputStream().close();
      int status = process.waitFor();
      assertThat(Files.readString(output)).endsWith("checked\n");
      assertThat(status).isZero();
    } finally {
      process.destroyForcibly();
    }
  }
}
