package dev.gyre.examples;

import dev.gyre.http.Handler;
import dev.gyre.http.HttpServer;
import dev.gyre.http.Request;
import dev.gyre.http.Response;
import dev.gyre.loop.ContextCarrier;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.WorkPool;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcConnectionPool;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/**
 * A service on a database. Handlers await, queries run on a pool of their own, and every line of
 * the log has the id of its request.
 *
 * <pre>
 * bin/example Orders 8080
 * curl -X PUT -d 'two lamps' localhost:8080/A17
 * curl localhost:8080/A17
 * </pre>
 */
final class Orders {
  private static final Logger LOG = LoggerFactory.getLogger(Orders.class);

  /** The pool has a thread for each connection, so no query waits for one. */
  private static final int CONNECTIONS = 4;

  private static final int MAX_WAITING_QUERIES = 1000;
  private static final String DUPLICATE_KEY = "23505";

  private final DataSource database;
  private final WorkPool queries;
  private long requests;

  private Orders(EventLoop loop, DataSource database) {
    this.database = database;
    queries = WorkPool.ofThreads(loop, "database", CONNECTIONS, MAX_WAITING_QUERIES);
  }

  static void main(String[] args) throws SQLException {
    JdbcConnectionPool database = openDatabase();
    try (var loop = newLoop()) {
      HttpServer server =
          listen(loop, database, args.length > 0 ? Integer.parseInt(args[0]) : 8080);
      server.onListening(() -> LOG.info("Listening on port {}", server.address().getPort()));
      loop.run();
    } finally {
      database.dispose();
    }
  }

  static EventLoop newLoop() {
    return EventLoop.builder()
        .name("orders")
        .carry(ContextCarrier.of(MDC::getCopyOfContextMap, MDC::setContextMap))
        .build();
  }

  static JdbcConnectionPool openDatabase() throws SQLException {
    JdbcConnectionPool database = JdbcConnectionPool.create("jdbc:h2:mem:orders", "", "");
    database.setMaxConnections(CONNECTIONS);
    try (Connection connection = database.getConnection();
        Statement create = connection.createStatement()) {
      create.execute("CREATE TABLE orders (id VARCHAR PRIMARY KEY, items VARCHAR NOT NULL)");
    }
    return database;
  }

  static HttpServer listen(EventLoop loop, DataSource database, int port) {
    return HttpServer.create(loop, Handler.async(new Orders(loop, database)::answer))
        .setMaxBodySize(4096)
        .listen(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port));
  }

  private Response answer(Request request) throws Exception {
    // Each async function has its own thread-locals, so this needs no clearing.
    MDC.put("request", "r-" + ++requests);
    String id = request.path();
    LOG.info("{} {}", request.method(), id);
    try {
      return switch (request.method()) {
        case "GET", "HEAD" ->
            queries
                .queueWork(() -> select(id))
                .awaitChecked()
                .map(Response::text)
                .orElse(Response.of(404));
        case "PUT" -> place(id, request.text().await());
        default -> Response.of(405).withHeader("Allow", "GET, HEAD, PUT");
      };
    } catch (SystemException failure) {
      if (failure.code() != ErrorCode.EAGAIN) {
        throw failure;
      }
      LOG.warn("Too many queries are waiting");
      return Response.of(503);
    }
  }

  private Response place(String id, String items) throws Exception {
    try {
      queries.queueWork(() -> insert(id, items)).awaitChecked();
      return Response.of(201);
    } catch (SQLException failure) {
      if (!DUPLICATE_KEY.equals(failure.getSQLState())) {
        throw failure;
      }
      LOG.info("It exists already");
      return Response.of(409);
    }
  }

  private int insert(String id, String items) throws SQLException {
    LOG.info("Inserting");
    try (Connection connection = database.getConnection();
        PreparedStatement insert =
            connection.prepareStatement("INSERT INTO orders VALUES (?, ?)")) {
      insert.setString(1, id);
      insert.setString(2, items);
      return insert.executeUpdate();
    }
  }

  private Optional<String> select(String id) throws SQLException {
    LOG.info("Selecting");
    try (Connection connection = database.getConnection();
        PreparedStatement select =
            connection.prepareStatement("SELECT items FROM orders WHERE id = ?")) {
      select.setString(1, id);
      try (ResultSet rows = select.executeQuery()) {
        return rows.next() ? Optional.of(rows.getString(1)) : Optional.empty();
      }
    }
  }
}
