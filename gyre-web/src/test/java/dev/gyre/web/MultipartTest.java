package dev.gyre.web;

import static dev.gyre.web.Apps.run;
import static dev.gyre.web.Apps.said;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.http.Body;
import dev.gyre.http.ClientRequest;
import dev.gyre.http.Response;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MultipartTest {
  private static final String TYPE = "multipart/form-data; boundary=\"B b\"";
  private static final String FIELD = "--B b\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\n";

  private static final Router DESCRIBING =
      Router.create()
          .post(
              "/",
              Endpoint.async(
                  request -> {
                    Multipart parts = request.multipart().setMaxParts(4).setMaxSize(200_000);
                    List<String> seen = new ArrayList<>();
                    for (Part part; (part = parts.next().await()) != null; ) {
                      seen.add(
                          part.name()
                              + ":"
                              + part.filename().orElse("")
                              + ":"
                              + (part.name().equals("skip")
                                  ? ""
                                  : new String(part.bytes(100).await(), UTF_8)));
                    }
                    return Response.text(String.join("|", seen));
                  }));

  @Test
  void anySplitGivesTheSameParts() {
    byte[] body =
        ("preamble\r\n"
                + FIELD
                + "x\r\n--B \r\n\r\n"
                + "--B b \r\ncontent-disposition: form-data; filename=\"C:\\..\\é; name=%22.txt\"; name=f\r\n\r\n\r\n"
                + FIELD.replace("\"a\"", "skip")
                + "y".repeat(300)
                + "\r\n--B b--\r\nepilogue")
            .getBytes(UTF_8);
    run(
        DESCRIBING,
        app -> {
          for (int size : new int[] {1, 2, 3, 7, 50, 1000}) {
            Body pieces =
                Body.writtenBy(
                    sink ->
                        app.client()
                            .loop()
                            .async(
                                () -> {
                                  for (int at = 0; at < body.length; at += size) {
                                    sink.send(
                                            ByteBuffer.wrap(
                                                body, at, Math.min(size, body.length - at)))
                                        .await();
                                    app.client().loop().delay(Duration.ofMillis(20)).await();
                                  }
                                  return sink.finish().await();
                                })
                            .recover(_ -> null));

            assertThat(
                    said(
                        app.send(
                            ClientRequest.post(app.uri("/"), pieces)
                                .withHeader("Content-Type", TYPE))))
                .isEqualTo("200 a::x\r\n--B \r\n|f:é; name=\".txt:|skip::");
          }
        });
  }

  @Test
  void whatIsMalformedOrTooLargeIsRefusedByName() {
    run(
        DESCRIBING,
        app -> {
          assertThat(said(app.post("/", TYPE, FIELD + "cut")))
              .contains("400", "before its last boundary");
          assertThat(said(app.post("/", TYPE, "--B b\r\n\r\nx\r\n--B b--")))
              .contains("400", "no name");
          assertThat(said(app.post("/", TYPE, "--B b\r\nodd\r\n\r\nx\r\n--B b--")))
              .contains("400", "a header");
          assertThat(said(app.post("/", "multipart/form-data", ""))).contains("400", "boundary");
          assertThat(said(app.post("/", TYPE, (FIELD + "\r\n").repeat(5))))
              .contains("413", "more than 4 parts");
          assertThat(said(app.post("/", TYPE, FIELD + "x".repeat(150_000))))
              .contains("413", "\"a\" is larger than 100");
          assertThat(said(app.post("/", TYPE, "--B b\r\n" + "x".repeat(9000))))
              .contains("413", "8 KiB");
          Body unannounced = Body.stream(Body.of("x".repeat(300_000)).read(app.client().loop()));
          assertThat(
                  said(
                      app.send(
                          ClientRequest.post(app.uri("/"), unannounced)
                              .withHeader("Content-Type", TYPE))))
              .contains("413", "200000 bytes");
        });
  }
}
