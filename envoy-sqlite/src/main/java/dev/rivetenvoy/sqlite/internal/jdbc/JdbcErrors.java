package dev.rivetenvoy.sqlite.internal.jdbc;

import dev.rivetenvoy.client.storage.StorageException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import org.jspecify.annotations.Nullable;

/** Turns the library's failures into JDBC's. */
final class JdbcErrors {
    interface Call<T extends @Nullable Object> {
        T call() throws SQLException;
    }

    private JdbcErrors() {}

    static <T extends @Nullable Object> T checked(Call<T> call) throws SQLException {
        try {
            return call.call();
        } catch (RuntimeException failure) {
            throw translate(failure);
        }
    }

    static SQLException translate(RuntimeException failure) {
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof StorageException storage && storage.outcome() == StorageException.Outcome.UNKNOWN) {
            return new SQLException(message, "08007", failure);
        }
        return message.contains("constraint failed")
                ? new SQLIntegrityConstraintViolationException(message, "23000", failure)
                : new SQLException(message, failure);
    }

    static SQLFeatureNotSupportedException unsupported(String what) {
        return new SQLFeatureNotSupportedException(what + " is not supported on an actor's database");
    }

    static <T> T unwrap(Object wrapper, Class<T> type) throws SQLException {
        if (!type.isInstance(wrapper)) {
            throw new SQLException("The driver's own connection is not available: it would bypass the engine");
        }
        return type.cast(wrapper);
    }
}
