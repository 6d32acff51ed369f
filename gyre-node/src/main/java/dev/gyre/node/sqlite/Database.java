package dev.gyre.node.sqlite;

import dev.gyre.node.engine.JsValue;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.errors.JsError;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteException;

/** An open database, with the functions that JavaScript has given it. */
final class Database {
  interface Call {
    @Nullable Object run() throws SQLException;
  }

  /** The driver wraps SQLite's own message in the name and the text of its code. */
  private static final Pattern MESSAGE =
      Pattern.compile("\\[\\w+] ([^(]*) \\((.*)\\)", Pattern.DOTALL);

  // What SQLite's value_type gives.
  private static final int INTEGER = 1;
  private static final int FLOAT = 2;
  private static final int TEXT = 3;
  private static final int BLOB = 4;

  private final class Callback extends org.sqlite.Function {
    private final JsValue body;

    Callback(JsValue body) {
      this.body = body;
    }

    @Override
    protected void xFunc() throws SQLException {
      List<@Nullable Object> given = new ArrayList<>();
      for (int i = 0; i < args(); i++) {
        given.add(Cells.forJavaScript(argument(i)));
      }
      Cells outcome = new Cells();
      try {
        body.call(given, new Opaque(outcome));
      } catch (RuntimeException | Error thrown) {
        fromCallback = thrown;
        error("A function of JavaScript failed");
        return;
      }
      switch (outcome.values.getFirst()) {
        case Long integer -> result(integer.longValue());
        case Double number -> result(number.doubleValue());
        case String text -> result(text);
        case byte[] bytes -> result(bytes);
        case null, default -> result();
      }
    }

    private @Nullable Object argument(int index) throws SQLException {
      return switch (value_type(index)) {
        case INTEGER -> Long.valueOf(value_long(index));
        case FLOAT -> Double.valueOf(value_double(index));
        case TEXT -> value_text(index);
        case BLOB -> Objects.requireNonNullElse(value_blob(index), new byte[0]);
        default -> null;
      };
    }
  }

  final SQLiteConnection connection;

  /** It cannot unwind through SQLite, so it is thrown again once that has returned. */
  private @Nullable Throwable fromCallback;

  Database(SQLiteConnection connection) {
    this.connection = connection;
  }

  void define(String name, JsValue body, int arguments, int flags) throws SQLException {
    org.sqlite.Function.create(connection, name, new Callback(body), arguments, flags);
  }

  /** Past JDBC, which would take some words for commands of its own. */
  void exec(String sql) throws SQLException {
    connection.getDatabase()._exec(sql);
  }

  /** JDBC does not tell, but a transaction cannot begin inside another. */
  boolean isInTransaction() throws SQLException {
    try {
      exec("BEGIN");
    } catch (SQLiteException nested) {
      return true;
    }
    exec("ROLLBACK");
    return false;
  }

  @Nullable Object attempt(Call call) {
    try {
      return call.run();
    } catch (SQLException failure) {
      Throwable thrown = fromCallback;
      fromCallback = null;
      if (thrown instanceof Error error) {
        throw error;
      }
      throw thrown instanceof RuntimeException unchecked ? unchecked : translated(failure);
    }
  }

  static JsError translated(SQLException failure) {
    Matcher parts = MESSAGE.matcher(String.valueOf(failure.getMessage()));
    String message = parts.matches() ? parts.group(2) : String.valueOf(failure.getMessage());
    return JsError.error("ERR_SQLITE_ERROR", message)
        .with("errcode", failure instanceof SQLiteException own ? own.getResultCode().code : 1);
  }
}
