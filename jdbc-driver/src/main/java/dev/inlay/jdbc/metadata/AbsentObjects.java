package dev.inlay.jdbc.metadata;

import java.sql.ResultSet;
import java.sql.SQLException;

/** Answers, with the right columns and no rows, for the kinds of object that a lake lacks. */
public abstract class AbsentObjects extends Capabilities {
  /** Throws if the connection is closed. */
  abstract ResultSet none(Listing listing) throws SQLException;

  @Override
  public final ResultSet getProcedures(String catalog, String schema, String name)
      throws SQLException {
    return none(Listing.PROCEDURES);
  }

  @Override
  public final ResultSet getProcedureColumns(
      String catalog, String schema, String name, String column) throws SQLException {
    return none(Listing.PROCEDURE_COLUMNS);
  }

  @Override
  public final ResultSet getFunctionColumns(
      String catalog, String schema, String name, String column) throws SQLException {
    return none(Listing.FUNCTION_COLUMNS);
  }

  @Override
  public final ResultSet getColumnPrivileges(
      String catalog, String schema, String table, String column) throws SQLException {
    return none(Listing.COLUMN_PRIVILEGES);
  }

  @Override
  public final ResultSet getTablePrivileges(String catalog, String schema, String table)
      throws SQLException {
    return none(Listing.TABLE_PRIVILEGES);
  }

  @Override
  public final ResultSet getBestRowIdentifier(
      String catalog, String schema, String table, int scope, boolean nullable)
      throws SQLException {
    return none(Listing.ROW_COLUMNS);
  }

  @Override
  public final ResultSet getVersionColumns(String catalog, String schema, String table)
      throws SQLException {
    return none(Listing.ROW_COLUMNS);
  }

  @Override
  public final ResultSet getPrimaryKeys(String catalog, String schema, String table)
      throws SQLException {
    return none(Listing.PRIMARY_KEYS);
  }

  @Override
  public final ResultSet getImportedKeys(String catalog, String schema, String table)
      throws SQLException {
    return none(Listing.FOREIGN_KEYS);
  }

  @Override
  public final ResultSet getExportedKeys(String catalog, String schema, String table)
      throws SQLException {
    return none(Listing.FOREIGN_KEYS);
  }

  @Override
  public final ResultSet getCrossReference(
      String parentCatalog,
      String parentSchema,
      String parentTable,
      String catalog,
      String schema,
      String table)
      throws SQLException {
    return none(Listing.FOREIGN_KEYS);
  }

  @Override
  public final ResultSet getUDTs(String catalog, String schema, String name, int[] types)
      throws SQLException {
    return none(Listing.USER_TYPES);
  }

  @Override
  public final ResultSet getSuperTypes(String catalog, String schema, String name)
      throws SQLException {
    return none(Listing.SUPER_TYPES);
  }

  @Override
  public final ResultSet getSuperTables(String catalog, String schema, String table)
      throws SQLException {
    return none(Listing.SUPER_TABLES);
  }

  @Override
  public final ResultSet getAttributes(String catalog, String schema, String type, String attribute)
      throws SQLException {
    return none(Listing.ATTRIBUTES);
  }

  @Override
  public final ResultSet getClientInfoProperties() throws SQLException {
    return none(Listing.CLIENT_INFO);
  }
}
