package dev.gyre.examples;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.gyre.http.Body;
import dev.gyre.http.ClientRequest;
import dev.gyre.http.Handler;
import dev.gyre.http.HttpClient;
import dev.gyre.http.HttpServer;
import dev.gyre.http.Response;
import dev.gyre.loop.EventLoop;
import dev.gyre.trace.Finding;
import dev.gyre.trace.Watchdog;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.h2.jdbcx.JdbcConnectionPool;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class OrdersTest {
  private JdbcConnectionPool database;

  @BeforeEach
  void open() throws Exception {
    database = Orders.openDatabase();
  }

  @AfterEach
  void close() {
    database.dispose();
  }

  @Test
  void logsEachRequestsIdFromItsHandlerAndItsQuery() {
    var log =
        new ListAppender<ILoggingEvent>() {
          @Override
          protected void append(ILoggingEvent event) {
            event.prepareForDeferredProcessing();
            super.append(event);
          }
        };
    log.start();
    ((Logger) LoggerFactory.getLogger(Orders.class)).addAppender(log);
    List<String> answers = new ArrayList<>();
    try (var loop = Orders.newLoop()) {
      HttpServer server = Orders.listen(loop, database, 0);
      ClientRequest put =
          ClientRequest.of("PUT", uriOf(server, "/A17")).withBody(Body.of("two lamps"));
      ask(loop, server, answers, put, put, ClientRequest.get(uriOf(server, "/A17")));
    }

    assertThat(answers).containsExactly("201 ", "409 ", "200 two lamps");
    assertThat(log.list)
        .extracting(
            line ->
                String.join(
                    " ",
                    line.getMDCPropertyMap().get("request"),
                    line.getThreadName().replaceAll("-\\d+", ""),
                    line.getFormattedMessage()))
        .containsExactly(
            "r-1 gyre-async PUT /A17",
            "r-1 gyre-database Inserting",
            "r-2 gyre-async PUT /A17",
            "r-2 gyre-database Inserting",
            "r-2 gyre-async It exists already",
            "r-3 gyre-async GET /A17",
            "r-3 gyre-database Selecting");
  }

  @Test
  void aQueryOnTheLoopIsBlamedOnItsCallerAndItsRequest() {
    var found = new CompletableFuture<Finding>();
    try (var loop = Orders.newLoop()) {
      Watchdog.attach(loop, found::complete);
      Handler blocking =
          _ -> {
            loop.delay(Duration.ofMillis(1)).await();
            try (var connection = database.getConnection();
                var statement = connection.createStatement()) {
              while (!found.isDone()) {
                statement.execute("SELECT SUM(X * RAND()) FROM SYSTEM_RANGE(1, 1000000)");
              }
            }
            return Response.of(204);
          };
      HttpServer server =
          HttpServer.create(loop, Handler.async(blocking))
              .listen(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0));
      ask(loop, server, new ArrayList<>(), ClientRequest.get(uriOf(server, "/report?key=secret")));
    }

    Finding finding = found.join();
    assertThat(finding.source().orElseThrow().file()).endsWith("OrdersTest.java");
    assertThat(finding.toString())
        .contains("GET /report ", "Loop: orders")
        .doesNotContain("secret");
    assertThat(finding.details()).filteredOn(line -> line.contains("org/h2/")).hasSizeLessThan(2);
  }

  private static URI uriOf(HttpServer server, String target) {
    return URI.create("http://127.0.0.1:" + server.address().getPort() + target);
  }

  private static void ask(
      EventLoop loop, HttpServer server, List<String> answers, ClientRequest... requests) {
    loop.async(
        () -> {
          try (server;
              var client = HttpClient.create(loop)) {
            for (ClientRequest request : requests) {
              var response = client.send(request).await();
              answers.add(response.status() + " " + response.text().await());
            }
          }
        });
    loop.run();
  }
}
