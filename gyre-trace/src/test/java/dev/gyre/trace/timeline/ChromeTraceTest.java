package dev.gyre.trace.timeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import dev.gyre.trace.Trace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is recorded, read back from the file as a viewer reads it. */
class ChromeTraceTest {
  @TempDir Path directory;

  @LoopTest
  void slicesNestAndArrowsJoinThem(EventLoop loop) throws IOException {
    Path file = directory.resolve("trace.json");
    try (var _ = Trace.attach(loop, file)) {
      loop.queueWork(() -> 1)
          .thenAccept(_ -> loop.setImmediate(() -> loop.nextTick(Traced.NOTHING)));
      loop.run();
    }
    Viewed viewed = new Viewed(file);
    assertThat(viewed.tracks)
        .contains("Event loop")
        .anyMatch(name -> name.matches("Pool thread \\d"));
    assertThat(viewed.stacks)
        .containsSubsequence(
            "iteration/phase/wait",
            "iteration/phase/pool",
            "iteration/phase/promise",
            "iteration/phase/immediate",
            "iteration/phase/tick")
        .contains("job");
    assertThat(viewed.arrows())
        .containsExactlyInAnyOrder(
            "job > pool", "pool > promise", "promise > immediate", "immediate > tick");
    assertThat(viewed.names)
        .anyMatch(
            name -> name.matches("Immediate dev/gyre/trace/timeline/ChromeTraceTest.java:\\d+"));
  }

  @Test
  void theLatestEventsAreKeptAndTheFileSaysSo() throws IOException {
    Path file = directory.resolve("trace.json");
    Traced.simulated(file, 1, Trace.builder().maxEvents(50), loop -> Traced.rounds(loop, 1000));
    Viewed viewed = new Viewed(file);
    long dropped = viewed.root.getAsJsonObject("otherData").get("droppedEvents").getAsLong();
    assertThat(viewed.stacks).hasSize(50);
    assertThat(dropped).isGreaterThanOrEqualTo(5950);
    assertThat(Files.readString(file))
        .contains(dropped + " earlier events were dropped", "\"iteration\":1000");
  }

  @LoopTest
  void whatHasNotEndedShowsAsRunning(EventLoop loop) throws IOException {
    Path file = directory.resolve("trace.json");
    Trace trace = Trace.builder().maxEvents(1).attach(loop, file);
    loop.setImmediate(trace::close);
    loop.run();
    assertThat(new Viewed(file).names)
        .anyMatch(name -> name.matches("Immediate .* \\(still running\\)"));
  }

  @ParameterizedTest
  @ValueSource(strings = {".json", ".html"})
  void oneSeedGivesOneFile(String extension) throws IOException {
    List<String> files = new ArrayList<>();
    for (long seed : new long[] {7, 7, 8}) {
      Path file = directory.resolve(files.size() + extension);
      files.add(
          Files.readString(Traced.simulated(file, seed, Trace.builder(), ChromeTraceTest::busy)));
    }
    assertThat(files.getFirst())
        .contains("TcpServer[")
        .isEqualTo(files.get(1))
        .isNotEqualTo(files.get(2));
  }

  @Test
  void aBadFileIsRefusedAndAGoodOneIsLeftUntilTheEnd() throws IOException {
    try (EventLoop loop = EventLoop.create()) {
      assertThatThrownBy(() -> Trace.attach(loop, directory.resolve("app.js")))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("must end in .html or .json");
      assertThatThrownBy(() -> Trace.attach(loop, directory.resolve("absent/trace.json")))
          .isInstanceOf(UncheckedIOException.class)
          .hasMessageEndingWith("absent/trace.json': No such directory");
      assertThat(directory).isEmptyDirectory();
      Path earlier = Files.writeString(directory.resolve("trace.json"), "earlier");
      Trace.attach(loop, earlier);
      assertThat(earlier).hasContent("earlier");
    }
    assertThat(new Viewed(directory.resolve("trace.json")).tracks).containsExactly("Event loop");
  }

  private static void busy(EventLoop loop) {
    Traced.oneOfEach(loop);
    Traced.oneOfEach(loop);
    TcpServer server = TcpServer.create(loop, peer -> peer.pipe(peer));
    server.listen(7);
    TcpSocket.connect(loop, "127.0.0.1", 7).thenAccept(TcpSocket::close);
    loop.setTimeout(server::close, 500);
  }

  /** Fails unless time never goes back on a track, each slice ends, and each arrow has two ends. */
  private static final class Viewed {
    final JsonObject root;
    final List<String> tracks = new ArrayList<>();
    final List<String> names = new ArrayList<>();
    final List<String> stacks = new ArrayList<>();

    private final Map<JsonElement, Deque<String>> open = new HashMap<>();
    private final Map<JsonElement, Double> clocks = new HashMap<>();
    private final Map<String, String> tails = new HashMap<>();
    private final Map<String, String> heads = new HashMap<>();

    Viewed(Path file) throws IOException {
      root = JsonParser.parseString(Files.readString(file)).getAsJsonObject();
      root.getAsJsonArray("traceEvents").forEach(event -> read(event.getAsJsonObject()));
      assertThat(open.values()).allMatch(Deque::isEmpty);
      assertThat(heads.keySet()).isEqualTo(tails.keySet());
    }

    List<String> arrows() {
      return tails.keySet().stream().map(id -> tails.get(id) + " > " + heads.get(id)).toList();
    }

    private void read(JsonObject event) {
      String type = event.get("ph").getAsString();
      Deque<String> stack = open.computeIfAbsent(event.get("tid"), _ -> new ArrayDeque<>());
      switch (type) {
        case "B" -> {
          stack.addLast(event.get("cat").getAsString());
          stacks.add(String.join("/", stack));
          names.add(event.get("name").getAsString());
        }
        case "E" -> stack.removeLast();
        case "s" -> tails.put(event.get("id").getAsString(), stack.getLast());
        case "f" -> {
          assertThat(tails).containsKey(event.get("id").getAsString());
          heads.put(event.get("id").getAsString(), stack.getLast());
        }
        default -> {
          if (event.get("name").getAsString().equals("thread_name")) {
            tracks.add(event.getAsJsonObject("args").get("name").getAsString());
          }
          return;
        }
      }
      double time = event.get("ts").getAsDouble();
      assertThat(time).isGreaterThanOrEqualTo(clocks.getOrDefault(event.get("tid"), 0.0));
      clocks.put(event.get("tid"), time);
    }
  }
}
