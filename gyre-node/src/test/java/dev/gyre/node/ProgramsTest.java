package dev.gyre.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.BackendKind;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Microtasks;
import dev.gyre.node.runtime.Launch;
import dev.gyre.node.runtime.NodeProcess;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each NAME.js or NAME.mjs under programs/ in an empty folder. NAME.out holds what real Node
 * printed, then its exit code. Header comments: "// Env: A=1", "// Flags: --x" and "// Fifos: a b".
 */
class ProgramsTest {
  private static final Path ROOT = Path.of("src/test/resources/programs").toAbsolutePath();
  private static final long STACK_SIZE = 16 << 20;

  @TempDir Path scratch;

  static Stream<String> programs() throws IOException {
    try (Stream<Path> files = Files.walk(ROOT, 2)) {
      return files
          .map(file -> ROOT.relativize(file).toString())
          .filter(name -> name.endsWith(".out"))
          .map(name -> name.substring(0, name.length() - ".out".length()))
          .sorted()
          .toList()
          .stream();
    }
  }

  static Stream<String> networkPrograms() throws IOException {
    return programs().filter(name -> name.startsWith("net"));
  }

  @ParameterizedTest
  @MethodSource("programs")
  void printsWhatNodePrints(String name) throws Exception {
    check(name, EventLoop.builder());
  }

  @ParameterizedTest
  @MethodSource("networkPrograms")
  void printsTheSameOnThePortableBackEnd(String name) throws Exception {
    check(name, EventLoop.builder().backend(BackendKind.NIO));
  }

  private void check(String name, EventLoop.Builder builder) throws Exception {
    Path script = ROOT.resolve(name + ".js");
    Path program = Files.exists(script) ? script : ROOT.resolve(name + ".mjs");
    String source = Files.readString(program);
    Map<String, String> env = new HashMap<>();
    header(source, "Env").forEach(pair -> env.put(pair.split("=", 2)[0], pair.split("=", 2)[1]));
    builder.threadPoolSize(Integer.parseInt(env.getOrDefault("UV_THREADPOOL_SIZE", "4")));
    if (header(source, "Flags").contains("--microtasks=per-phase")) {
      builder.microtasks(Microtasks.PER_PHASE);
    }
    for (String fifo : header(source, "Fifos")) {
      String path = scratch.resolve(fifo).toString();
      assertThat(new ProcessBuilder("mkfifo", path).inheritIO().start().waitFor()).isZero();
    }
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var entry = new Launch.Script(program.toString());
    String cwd = scratch.toRealPath().toString();
    int code = run(builder, new Launch(entry, List.of(), "gyre", List.of(), env, cwd, out, err));

    assertThat(out.toString(UTF_8) + "[exit " + code + "]\n")
        .as("%s, with this on stderr: %s", name, err.toString(UTF_8))
        .isEqualTo(Files.readString(ROOT.resolve(name + ".out")));
  }

  private static int run(EventLoop.Builder builder, Launch launch) throws Exception {
    FutureTask<Integer> task =
        new FutureTask<>(
            () -> {
              try (EventLoop loop = builder.build();
                  NodeProcess process = new NodeProcess(loop, launch)) {
                return process.run();
              }
            });
    Thread.ofPlatform().daemon().stackSize(STACK_SIZE).start(task);
    return task.get();
  }

  private static List<String> header(String source, String name) {
    Matcher line = Pattern.compile("(?m)^// " + name + ": (.*)$").matcher(source);
    return line.find() ? List.of(line.group(1).split(" ")) : List.of();
  }
}
