package dev.gyre.web.json;

import static dev.gyre.web.Apps.run;
import static dev.gyre.web.Apps.said;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.http.Reply;
import dev.gyre.web.Router;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class JsonTest {
  enum Size {
    SMALL,
    LARGE
  }

  record Line(String item, int count, Optional<Size> size) {
    Line {
      if (count < 0) {
        throw new IllegalArgumentException("the count is negative");
      }
    }
  }

  record Order(List<Line> lines) {}

  private static final Json JSON = Json.create();
  private static final Router ECHO =
      Router.create()
          .post("/", request -> Reply.when(JSON.read(request, Order.class).then(JSON::response)));

  @Test
  void recordsGoBothWays() {
    run(
        ECHO,
        app -> {
          assertThat(
                  said(
                      app.post(
                          "/",
                          "Application/JSON; charset=utf-8",
                          "\ufeff{\"lines\": [{\"item\": \"é\", \"count\": 2}]}\r\n")))
              .isEqualTo("200 {\"lines\":[{\"item\":\"é\",\"count\":2,\"size\":null}]}");
          assertThat(said(app.post("/", "text/plain", "{}"))).startsWith("415");
        });
  }

  @Test
  void badInputIsA400ThatNamesTheField() {
    Map<String, String> complaints =
        Map.of(
            "'item': 'a', 'count': 'many'", "'lines[0].count' must be a whole number",
            "'item': 'a', 'count': 1.5", "'lines[0].count' must be a whole number",
            "'item': 'a', 'count': 9999999999", "'lines[0].count' is out of range",
            "'item': 'a'", "'lines[0].count' must be a whole number",
            "'count': 1", "'lines[0].item' must be a string",
            "'item': 'a', 'count': 1, 'size': 'HUGE'",
                "'lines[0].size' must be one of [SMALL, LARGE]",
            "'item': 'a', 'count': 1, 'colour': 1", "'lines[0].colour' is unknown",
            "'item': 'a', 'count': -1", "'lines[0]' is refused: the count is negative");
    run(
        ECHO,
        app -> {
          new TreeMap<>(complaints)
              .forEach(
                  (fields, complaint) ->
                      assertThat(
                              said(
                                  app.post(
                                      "/",
                                      "application/json",
                                      ("{'lines': [{" + fields + "}]}").replace('\'', '"'))))
                          .isEqualTo("400 The field " + complaint.replace('\'', '"')));
          for (String body :
              List.of(
                  "",
                  "null",
                  "[]",
                  "{\"lines\": [",
                  "{\"lines\": []} 1",
                  "{\"lines\": [], \"lines\": []}")) {
            assertThat(said(app.post("/", "application/json", body)))
                .as(body)
                .startsWith("400 The ")
                .doesNotContain("dev.gyre");
          }
        });
  }
}
