package dev.gyre.node.sqlite;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A prepared statement, and the rows that it is giving. */
final class Query {
  private final PreparedStatement statement;
  private @Nullable ResultSet rows;
  final List<String> parameters;

  Query(PreparedStatement statement, String sql) throws SQLException {
    this.statement = statement;
    parameters = ParameterNames.in(sql, statement.getParameterMetaData().getParameterCount());
  }

  /** Returns the names of its columns, which a change of the schema may have changed. */
  List<String> start(Cells arguments) throws SQLException {
    reset();
    for (int i = 0; i < arguments.values.size(); i++) {
      statement.setObject(i + 1, arguments.values.get(i));
    }
    rows = statement.execute() ? statement.getResultSet() : null;
    List<String> names = new ArrayList<>();
    for (int column = 1; rows != null && column <= rows.getMetaData().getColumnCount(); column++) {
      names.add(rows.getMetaData().getColumnName(column));
    }
    return names;
  }

  /** Null after the last. */
  @Nullable List<@Nullable Object> nextRow() throws SQLException {
    if (rows == null || !rows.next()) {
      reset();
      return null;
    }
    List<@Nullable Object> row = new ArrayList<>();
    for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
      row.add(Cells.forJavaScript(rows.getObject(column)));
    }
    return row;
  }

  void reset() throws SQLException {
    ResultSet open = rows;
    rows = null;
    if (open != null) {
      open.close();
    }
  }

  void close() throws SQLException {
    statement.close();
  }
}
