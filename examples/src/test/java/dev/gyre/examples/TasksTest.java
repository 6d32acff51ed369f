package dev.gyre.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.worker.LoopGroup;
import dev.gyre.testing.ExternalTool;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TasksTest {
  @Test
  void curlAndTheJdksClientUseItAndADrainEndsTheirEvents(@TempDir Path folder) throws Exception {
    Path upload = Files.write(folder.resolve("photo.jpg"), new byte[3_000_000]);
    String jar = folder.resolve("cookies").toString();
    String json = "Content-Type: application/json";
    Queue<String> log = new ConcurrentLinkedQueue<>();
    try (var client = HttpClient.newHttpClient();
        var group = LoopGroup.start(2)) {
      String site = "http://127.0.0.1:" + new Tasks().listen(group, 0, log::add).getPort();
      Iterator<String> events =
          client
              .send(
                  HttpRequest.newBuilder(URI.create(site + "/api/events")).build(),
                  BodyHandlers.ofLines())
              .body()
              .filter(line -> line.startsWith("data"))
              .iterator();
      assertThat(events.next()).isEqualTo("data: ready");

      assertThat(curl("-H", json, "-d", "{}", site + "/api/tasks")).isEqualTo("Log in first\n403");
      assertThat(curl("-L", "-c", jar, "--data-urlencode", "name=A B", site + "/login"))
          .contains("<h1>Tasks</h1>");
      assertThat(curl("-b", jar, "-H", json, "-d", "{\"title\": \"a\"}", site + "/api/tasks"))
          .contains("\"priority\"", "400");
      String task =
          "{\"id\":1,\"title\":\"" + "a".repeat(2000) + "\",\"priority\":2,\"owner\":\"A B\"}";
      assertThat(
              curl(
                  "-b",
                  jar,
                  "-H",
                  json,
                  "-d",
                  "{\"title\": \"" + "a".repeat(2000) + "\", \"priority\": 2}",
                  site + "/api/tasks"))
          .isEqualTo(task + 201);
      assertThat(events.next()).isEqualTo("data: " + task);
      assertThat(
              curl(
                  "-i",
                  "--compressed",
                  "--http2-prior-knowledge",
                  "-H",
                  "Origin: http://localhost:5173",
                  site + "/api/tasks/1"))
          .contains(
              "HTTP/2 200",
              "content-encoding: gzip",
              "access-control-allow-origin",
              "x-request-id",
              task);
      assertThat(curl(site + "/api/tasks?priority=3", site + "/api/tasks/2"))
          .isEqualTo("[]200No task404");
      assertThat(curl("-X", "PUT", site + "/api/tasks")).endsWith("405");
      assertThat(curl("-F", "note=abc", "-F", "file=@" + upload, site + "/api/uploads"))
          .isEqualTo("{\"note\":3,\"photo.jpg\":3000000}200");
      assertThat(curl("-r", "0-8", site + "/")).isEqualTo("<!doctype206");
      assertThat(curl(site + "/metrics"))
          .contains("uri='/api/tasks/:id'", "gyre.loop.active", "loop='1'");

      group.drain();
      assertThat(events.hasNext()).isFalse();
      group.join();
    }
    assertThat(log).hasSize(13);
  }

  private static String curl(String... arguments) throws Exception {
    Stream<String> usual = Stream.of("-qs", "--noproxy", "*", "-w", "%{http_code}");
    return ExternalTool.named("curl")
        .run(Stream.concat(usual, Stream.of(arguments)).toArray(String[]::new));
  }
}
