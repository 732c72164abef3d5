package dev.inlay.console.output;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Writes results as they are read. */
public interface Printer {
  void print(ResultSet rows) throws SQLException, IOException;
}
