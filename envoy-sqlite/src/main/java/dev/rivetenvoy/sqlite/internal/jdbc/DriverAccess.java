package dev.rivetenvoy.sqlite.internal.jdbc;

import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What JDBC needs of the actor's real connection. Call it only while holding the database. */
public interface DriverAccess {
    /** Something to ask the driver about the schema. */
    interface Question<T> {
        T ask(DatabaseMetaData driver) throws SQLException;
    }

    <T> T ask(Question<T> question);

    /** Stops statements once the condition holds, until another is set. */
    void setCancellation(@Nullable BooleanSupplier cancelled);
}
