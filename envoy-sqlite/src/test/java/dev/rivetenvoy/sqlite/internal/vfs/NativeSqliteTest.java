package dev.rivetenvoy.sqlite.internal.vfs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlite.SQLiteJDBCLoader;

class NativeSqliteTest {
    @Test
    void aFailedCheckNamesThePlatformTheDriverAndTheWayOut() {
        NativeSqlite.Outcome outcome = NativeSqlite.install(() -> {
            throw new IllegalStateException("a statement does not begin with its connection");
        });
        assertThatThrownBy(outcome::orThrow)
                .hasMessageContainingAll(
                        System.getProperty("os.arch"),
                        SQLiteJDBCLoader.getVersion(),
                        "does not begin with its connection",
                        "SqlMode.REMOTE");
    }

    @Test
    void theApplicationsOwnConnectionsStillUseRealFiles(@TempDir Path folder) throws SQLException {
        NativeSqlite.get();
        try (Connection own = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("own.db"));
                Statement statement = own.createStatement()) {
            statement.executeUpdate("CREATE TABLE t (n)");
        }
        assertThat(folder.resolve("own.db")).hasSize(8192);
    }
}
