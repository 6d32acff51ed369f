package dev.gyre.examples.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.http.HttpClient;
import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** What the frames of {@link DocsTest} share. */
public final class Props {
  /** A part of a frame. */
  public interface Scene {
    void play(EventLoop loop) throws Exception;
  }

  private Props() {}

  /** Plays it in an async function on a new loop, and returns what it printed. */
  public static String onALoop(Scene scene) {
    var printed = new ByteArrayOutputStream();
    var finished = new AtomicBoolean();
    PrintStream original = System.out;
    System.setOut(new PrintStream(printed, true, UTF_8));
    try (var loop = EventLoop.create()) {
      loop.async(
          () -> {
            scene.play(loop);
            finished.set(true);
            loop.stop();
          });
      loop.run();
    } finally {
      System.setOut(original);
    }
    assertThat(finished).isTrue();
    return printed.toString(UTF_8);
  }

  /** As {@link #onALoop}, for a scene that goes on after it has returned. */
  public static String untilItPrints(Scene scene) {
    return onALoop(
        loop -> {
          var line = new Deferred<Boolean>(loop);
          PrintStream kept = System.out;
          System.setOut(
              new PrintStream(kept, true, UTF_8) {
                @Override
                public void write(byte[] bytes, int from, int length) {
                  kept.write(bytes, from, length);
                  line.resolve(true);
                }
              });
          scene.play(loop);
          line.promise().await();
        });
  }

  /** The status and the body. */
  public static String get(EventLoop loop, int port, String path) {
    try (var client = HttpClient.create(loop)) {
      var response = client.get(URI.create("http://127.0.0.1:" + port + path)).await();
      return response.status() + " " + response.text().await();
    }
  }

  /** The real package takes long to load, and has its test in examples/prettier. */
  public static void installAStandInForPrettier() throws IOException {
    Files.writeString(
        Files.createDirectories(Path.of("node_modules/prettier")).resolve("index.js"),
        "exports.format = async (source, { parser }) => `${parser}: ${source}`;");
  }

  public static List<String> java(String classPath, String... program) {
    var command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Dtruffle.UseFallbackRuntime=true",
                "-cp",
                classPath));
    command.addAll(List.of(program));
    return command;
  }
}
