package dev.gyre.node.sqlite;

import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.host.Host;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteLimits;
import org.sqlite.jdbc4.JDBC4Connection;

/**
 * Each function but the first three takes a database, and those about a statement take that next.
 */
public final class SqliteBinding {
  private interface Use {
    @Nullable Object on(Database database, Arguments arguments) throws SQLException;
  }

  private interface Change {
    void on(Database database, Arguments arguments) throws SQLException;
  }

  private final Exports exports;
  private final Host host;
  private final Set<Database> open = new HashSet<>();

  private SqliteBinding(Exports exports, Host host) {
    this.exports = exports;
    this.host = host;
  }

  public static void install(Exports exports, Host host) {
    new SqliteBinding(exports, host).install();
  }

  private void install() {
    host.atClose(
        () -> List.copyOf(open).forEach(database -> database.attempt(() -> close(database))));
    exports.function("open", a -> new Opaque(open(a.string(0), a.bool(1), a.int32(2), a.bool(3))));
    exports.function("cells", _ -> new Opaque(new Cells()));
    exports.procedure("addCell", Cells::add);
    function("close", (database, _) -> close(database));
    procedure("exec", (database, a) -> database.exec(a.string(1)));
    function("isInTransaction", (database, _) -> database.isInTransaction());
    procedure(
        "define",
        (database, a) -> database.define(a.string(1), a.value(2), a.int32(3), a.int32(4)));
    function(
        "prepare",
        (database, a) ->
            new Opaque(new Query(database.connection.prepareStatement(a.string(1)), a.string(1))));
    function("parameters", (_, a) -> query(a).parameters);
    function("start", (_, a) -> query(a).start(a.opaque(2, Cells.class)));
    function("nextRow", (_, a) -> query(a).nextRow());
    procedure("reset", (_, a) -> query(a).reset());
    procedure("finalize", (_, a) -> query(a).close());
  }

  /** The place is an absolute path, or {@code :memory:}. */
  private Database open(String place, boolean readOnly, int busyMillis, boolean foreignKeys) {
    boolean isFile = !place.equals(":memory:");
    if (isFile) {
      host.permissions.checkRead(place);
    }
    if (isFile && !readOnly) {
      host.permissions.checkWrite(place);
    }
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(readOnly);
    config.setBusyTimeout(busyMillis);
    config.enforceForeignKeys(foreignKeys);
    config.setGetGeneratedKeys(false);
    try {
      // As a URI, or the driver would take what follows a ? in the name for settings.
      String name = isFile ? Path.of(place).toUri().toString() : place;
      SQLiteConnection connection = new JDBC4Connection(name, name, config.toProperties());
      if (host.permissions.limitsFiles()) {
        // ATTACH and VACUUM INTO name other files.
        connection.setLimit(SQLiteLimits.SQLITE_LIMIT_ATTACHED, 0);
      }
      Database database = new Database(connection);
      open.add(database);
      return database;
    } catch (SQLException failure) {
      throw Database.translated(failure);
    }
  }

  private boolean close(Database database) throws SQLException {
    database.connection.close();
    return open.remove(database);
  }

  private void function(String name, Use use) {
    exports.function(
        name,
        a -> {
          Database database = a.opaque(0, Database.class);
          return database.attempt(() -> use.on(database, a));
        });
  }

  private void procedure(String name, Change change) {
    function(
        name,
        (database, a) -> {
          change.on(database, a);
          return null;
        });
  }

  private static Query query(Arguments arguments) {
    return arguments.opaque(1, Query.class);
  }
}
