package dev.rivetenvoy.sqlite.internal.jdbc;

import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.sql.Statement;
import java.sql.Struct;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The part of {@link Connection} that has no state: overloads, hints that change nothing, and what SQLite lacks. */
abstract class SqliteConnectionTraits implements Connection {
    @Override
    public Statement createStatement(int type, int concurrency) throws SQLException {
        return createStatement();
    }

    @Override
    public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
        return createStatement();
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
        return prepareStatement(sql);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int[] keyColumns) throws SQLException {
        return prepareStatement(sql);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency) throws SQLException {
        return prepareStatement(sql);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        return prepareStatement(sql);
    }

    @Override
    public CallableStatement prepareCall(String sql) throws SQLException {
        throw JdbcErrors.unsupported("A stored procedure");
    }

    @Override
    public CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
        throw JdbcErrors.unsupported("A stored procedure");
    }

    @Override
    public CallableStatement prepareCall(String sql, int type, int concurrency, int holdability) throws SQLException {
        throw JdbcErrors.unsupported("A stored procedure");
    }

    @Override
    public String nativeSQL(String sql) {
        return sql;
    }

    @Override
    public int getTransactionIsolation() {
        return TRANSACTION_SERIALIZABLE;
    }

    @Override
    public void setTransactionIsolation(int atMostSerializable) {}

    @Override
    public int getHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public void setHoldability(int hint) {}

    @Override
    public @Nullable String getCatalog() {
        return null;
    }

    @Override
    public void setCatalog(String unused) {}

    @Override
    public @Nullable String getSchema() {
        return null;
    }

    @Override
    public void setSchema(String unused) {}

    @Override
    public @Nullable SQLWarning getWarnings() {
        return null;
    }

    @Override
    public void clearWarnings() {}

    @Override
    public int getNetworkTimeout() {
        return 0;
    }

    @Override
    public void setNetworkTimeout(Executor executor, int millis) {}

    @Override
    public Properties getClientInfo() {
        return new Properties();
    }

    @Override
    public @Nullable String getClientInfo(String name) {
        return null;
    }

    @Override
    public void setClientInfo(Properties unused) {}

    @Override
    public void setClientInfo(String name, String value) {}

    @Override
    public Map<String, Class<?>> getTypeMap() {
        return Map.of();
    }

    @Override
    public void setTypeMap(Map<String, Class<?>> map) throws SQLException {
        throw JdbcErrors.unsupported("A type map");
    }

    @Override
    public Clob createClob() throws SQLException {
        throw JdbcErrors.unsupported("Clob");
    }

    @Override
    public NClob createNClob() throws SQLException {
        throw JdbcErrors.unsupported("NClob");
    }

    @Override
    public Blob createBlob() throws SQLException {
        throw JdbcErrors.unsupported("Blob");
    }

    @Override
    public SQLXML createSQLXML() throws SQLException {
        throw JdbcErrors.unsupported("SQLXML");
    }

    @Override
    public Array createArrayOf(String type, Object[] elements) throws SQLException {
        throw JdbcErrors.unsupported("Array");
    }

    @Override
    public Struct createStruct(String type, Object[] attributes) throws SQLException {
        throw JdbcErrors.unsupported("Struct");
    }

    @Override
    public void abort(Executor executor) throws SQLException {
        throw JdbcErrors.unsupported("Aborting a connection");
    }

    @Override
    public boolean isValid(int seconds) throws SQLException {
        return !isClosed();
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        return JdbcErrors.unwrap(this, type);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return type.isInstance(this);
    }
}
