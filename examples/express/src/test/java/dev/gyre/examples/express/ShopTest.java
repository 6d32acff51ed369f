package dev.gyre.examples.express;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ShopTest {
  private static final Path FOLDER = Path.of("").toAbsolutePath();

  @BeforeAll
  static void installExpress() throws Exception {
    try {
      run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline");
    } catch (IOException _) {
      String reason = "Skipping the tests of Express: there is no npm on PATH to install it";
      System.err.println(reason);
      abort(reason);
    }
  }

  @Test
  void curlReachesJavaThroughExpress() throws Exception {
    try (var warehouse = new Warehouse(Map.of("lámp", 3));
        var node = Shop.start(FOLDER, warehouse)) {
      String items =
          "http://127.0.0.1:" + node.load("./app.js", Shop.App.class).listen(0) + "/items/";
      String lamp = items + "l%C3%A1mp";

      assertThat(curl(lamp)).isEqualTo("{\"name\":\"lámp\",\"left\":3} 200");
      assertThat(reserve(lamp, "{\"count\":2}")).isEqualTo("{\"name\":\"lámp\",\"left\":1} 201");
      assertThat(reserve(lamp, "{\"count\":2}")).isEqualTo("{\"error\":\"only 1 left\"} 409");
      assertThat(reserve(lamp, "{\"count\":\"2\"}")).contains("whole number").endsWith(" 400");
      assertThat(curl(items + "sofa")).isEqualTo("{\"error\":\"no such item\"} 404");
    }
  }

  /** Its limit allows for bin/gyre to build first. */
  @Test
  @Timeout(600)
  void theDoctorNamesTheSlowRoute() throws Exception {
    Path program = Path.of("target", "slow-route.js");
    Files.writeString(
        program,
        """
        const app = require('express')();
        app.get('/quick', (request, response) => response.send('quick'));
        app.get('/report', (request, response) => {
          for (const end = Date.now() + 3000; Date.now() < end; );
          response.send('slow');
        });
        const server = app.listen(0, '127.0.0.1', async () => {
          for (const path of ['/quick', '/report']) {
            await (await fetch(`http://127.0.0.1:${server.address().port}${path}`)).text();
          }
          server.close();
        });
        """);

    assertThat(run("../../bin/gyre", "--doctor", program.toString()))
        .containsSubsequence("1. Busy callback", "GET /report", "slow-route.js:4\n", "Remedy:");
  }

  private static String reserve(String item, String json) throws Exception {
    return curl(item + "/reservations", "-H", "content-type: application/json", "-d", json);
  }

  private static String curl(String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(List.of("curl", "-sS", "--noproxy", "*", "-w", " %{http_code}"));
    command.addAll(List.of(arguments));
    return run(command.toArray(String[]::new));
  }

  private static String run(String... command) throws Exception {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    process.getOutputStream().close();
    try (var printed = process.getInputStream()) {
      String output = new String(printed.readAllBytes(), UTF_8);
      assertThat(process.waitFor()).as(output).isZero();
      return output;
    }
  }
}
