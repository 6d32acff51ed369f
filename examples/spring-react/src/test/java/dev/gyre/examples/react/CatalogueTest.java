package dev.gyre.examples.react;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.node.Converter;
import dev.gyre.node.NodeRuntime;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class CatalogueTest {
  private static final String PAGE =
      "<!doctype html><main><h1>&lt;é&gt;</h1><ul><li><b>Tea</b> costs 4.50</li>"
          + "<li><b>Jam &amp; toast</b> costs 3.25</li></ul></main>";

  private final HttpClient client = HttpClient.newHttpClient();
  private final Queue<String> failures = new ConcurrentLinkedQueue<>();
  private final Semaphore served = new Semaphore(0);
  private volatile boolean isLoading = true;
  private String site;

  @Test
  void jacksonConvertsBothWays() {
    Converter converter = new WithJackson(new JsonMapper());
    try (var node = NodeRuntime.builder().converter(converter).start()) {
      assertThat(node.eval("({ name: 'Tea', price_in_cents: 450 })", Product.class).join())
          .isEqualTo(new Product("Tea", 450));
    }
  }

  @Test
  void underLoadEachFaultFailsOnlyItsOwnCall() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process host =
        new ProcessBuilder(
                java,
                "-jar",
                "target/catalogue.jar",
                "--server.port=0",
                "--server.address=127.0.0.1",
                "--renderers=3",
                "--faults=true")
            .redirectErrorStream(true)
            .start();
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      try {
        var log = host.inputReader().lines().iterator();
        site = "http://127.0.0.1:" + portIn(log);
        threads.execute(() -> log.forEachRemaining(_ -> {}));
        threads.execute(() -> load("/?title=%3C%C3%A9%3E", PAGE));
        threads.execute(() -> load("/products", "[{\"name\":\"Tea\",\"price_in_cents\":450}"));

        assertThat(fault("recursion"))
            .contains("JavaScriptException: RangeError: Maximum call stack");
        assertThat(fault("loop")).contains("CallTimeoutException");
        assertThat(failures).isEmpty();

        assertThat(fault("memory")).contains("RuntimeEndedException", "memory limit of 128 MiB");
        assertThat(failures).isEmpty();

        oldestRenderer(host).destroyForcibly();
        awaitMoreRequests();
        assertThat(failures).hasSizeLessThan(2).allMatch(failure -> failure.startsWith("/?title"));
      } finally {
        isLoading = false;
        host.toHandle().destroy();
        host.waitFor();
      }
    }
  }

  private static String portIn(Iterator<String> log) {
    Matcher started = Pattern.compile("started on port (\\d+)").matcher("");
    while (!started.find()) {
      started.reset(log.next());
    }
    return started.group(1);
  }

  private static ProcessHandle oldestRenderer(Process host) {
    return host.children()
        .filter(child -> child.info().commandLine().orElse("").contains("-Xmx"))
        .min(Comparator.comparing(child -> child.info().startInstant().orElseThrow()))
        .orElseThrow();
  }

  private String fault(String how) {
    awaitMoreRequests();
    String outcome = fetch("POST", "/faults/" + how);
    awaitMoreRequests();
    return outcome;
  }

  private void awaitMoreRequests() {
    served.drainPermits();
    served.acquireUninterruptibly(20);
  }

  private void load(String path, String expected) {
    while (isLoading) {
      String body = fetch("GET", path);
      if (!body.startsWith(expected)) {
        failures.add(path + " gave " + body);
      }
      served.release(body.equals(PAGE) ? 1 : 0);
    }
  }

  private String fetch(String method, String path) {
    var request =
        HttpRequest.newBuilder(URI.create(site + path))
            .method(method, HttpRequest.BodyPublishers.noBody());
    return client
        .sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
        .handle((response, failure) -> failure == null ? response.body() : failure.toString())
        .join();
  }
}
