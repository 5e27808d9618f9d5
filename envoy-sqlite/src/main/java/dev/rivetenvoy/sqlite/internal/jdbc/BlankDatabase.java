package dev.rivetenvoy.sqlite.internal.jdbc;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConnection;
import org.sqlite.jdbc4.JDBC4Connection;

/** A host's empty database in memory, on which the driver does what needs no actor's data. Thread-safe. */
public final class BlankDatabase implements AutoCloseable {
    interface Getter<T> {
        T get(ResultSet row, int column) throws SQLException;
    }

    private @Nullable SQLiteConnection connection;
    private boolean closed;

    synchronized SQLiteConnection connection() throws SQLException {
        if (closed) {
            throw new SQLException("The host has stopped");
        }
        if (connection == null) {
            connection = new JDBC4Connection("jdbc:sqlite:", ":memory:", new Properties());
        }
        return connection;
    }

    /** Reads a value as another kind, exactly as the driver would. */
    <T> T convert(Object value, Getter<T> getter) throws SQLException {
        try (PreparedStatement echo = connection().prepareStatement("SELECT ?")) {
            echo.setObject(1, value);
            try (ResultSet row = echo.executeQuery()) {
                row.next();
                return getter.get(row, 1);
            }
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        try {
            if (connection != null) {
                connection.close();
            }
        } catch (SQLException harmless) {
            // It held nothing.
        }
    }
}
