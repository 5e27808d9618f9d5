package dev.rivetenvoy.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.client.ActorType.SqlMode;
import dev.rivetenvoy.harness.support.Engines;
import dev.rivetenvoy.harness.support.Hosted;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.Random;
import java.util.TimeZone;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** The same JDBC calls on an actor's database and on plain sqlite-jdbc. */
@Isolated("It changes the JVM's time zone")
class JdbcDifferentialTest {
    private interface Program {
        void run(Connection connection, List<String> seen) throws Exception;
    }

    private final TimeZone zone = TimeZone.getDefault();
    private final Hosted host = new Hosted(Engines.v3(), SqlMode.AUTO);

    @AfterEach
    void close() {
        TimeZone.setDefault(zone);
        host.close();
    }

    private void assertSame(Program program) throws Exception {
        List<String> ours = new ArrayList<>();
        List<String> theirs = new ArrayList<>();
        try (Connection actor = host.sql().dataSource().getConnection();
                Connection plain = DriverManager.getConnection("jdbc:sqlite::memory:")) {
            program.run(actor, ours);
            program.run(plain, theirs);
        }
        assertThat(ours).isNotEmpty().containsExactlyElementsOf(theirs);
    }

    private static String outcome(Callable<?> call) throws Exception {
        try {
            return Arrays.deepToString(new Object[] {call.call()});
        } catch (SQLException refused) {
            return "refused";
        }
    }

    private static ResultSet row(Connection connection, String expression) throws SQLException {
        ResultSet rows = connection.createStatement().executeQuery("SELECT " + expression + " AS v");
        rows.next();
        return rows;
    }

    @Test
    void everyValueReadsAsEveryKind() throws Exception {
        assertSame((connection, seen) -> {
            for (String value : "NULL|0|7|-2.5|0.5|1.0 / 3|''|'12'|'1.5e1x'|'é'|x'3432'".split("\\|", -1)) {
                for (String getter :
                        "Boolean Byte Short Int Long Float Double BigDecimal String Bytes".split(" ", -1)) {
                    try (ResultSet row = row(connection, value)) {
                        Method method = ResultSet.class.getMethod("get" + getter, String.class);
                        seen.add(value + " " + getter + " " + outcome(() -> invoke(method, row, "V")));
                    }
                }
                try (ResultSet row = row(connection, value)) {
                    seen.add(value + " " + outcome(() -> row.getObject(1)) + row.wasNull());
                }
            }
        });
    }

    @Test
    void storedTimesReadAlikeInNewYork() throws Exception {
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        Calendar tokyo = Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"));
        assertSame((connection, seen) -> {
            for (String value : List.of("NULL", "1717243200250", "'2024-06-01 12:00:00.250'", "'soon'")) {
                try (ResultSet row = row(connection, value)) {
                    seen.add(outcome(() -> row.getTimestamp(1)) + outcome(() -> row.getTimestamp(1, tokyo)));
                }
            }
        });
    }

    /** Here the two differ: plain sqlite-jdbc binds milliseconds, which do not compare with SQLite's own times. */
    @Test
    void boundTimesKeepTheirClockReadingAndTheirInstant() throws Exception {
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        Calendar utc = Calendar.getInstance(TimeZone.getTimeZone("UTC"));
        LocalDateTime noon = LocalDateTime.of(2024, 6, 1, 12, 0);
        Timestamp repeatedHour = Timestamp.from(Instant.parse("2024-11-03T06:30:00Z"));
        try (Connection connection = host.sql().dataSource().getConnection();
                PreparedStatement echo = connection.prepareStatement("SELECT ?, ?, ?, ?, ?, ?, ?, 1 << 40")) {
            echo.setTimestamp(1, Timestamp.valueOf(noon));
            echo.setObject(2, noon);
            echo.setTimestamp(3, Timestamp.valueOf(noon), utc);
            echo.setObject(4, java.util.Date.from(Timestamp.valueOf(noon).toInstant()));
            echo.setTimestamp(5, repeatedHour);
            echo.setDate(6, java.sql.Date.valueOf(noon.toLocalDate()));
            echo.setTime(7, java.sql.Time.valueOf(noon.toLocalTime()));
            ResultSet row = echo.executeQuery();
            row.next();
            for (int column : List.of(1, 2, 4)) {
                assertThat(row.getString(column)).isEqualTo("2024-06-01 12:00:00");
                assertThat(row.getObject(column, LocalDateTime.class)).isEqualTo(noon);
                assertThat(row.getTimestamp(column)).isEqualTo(Timestamp.valueOf(noon));
            }
            assertThat(row.getString(3)).isEqualTo("2024-06-01 16:00:00");
            assertThat(row.getTimestamp(3, utc)).isEqualTo(Timestamp.valueOf(noon));
            assertThat(row.getTimestamp(5)).isEqualTo(repeatedHour);
            assertThat(row.getDate(6) + " " + row.getTime(7)).isEqualTo(row.getString(6) + " " + row.getString(7));
            assertThatThrownBy(() -> row.getInt(8)).hasMessageContaining("does not fit");

            Instant instant = Instant.parse("2024-06-01T12:00:00Z");
            echo.setObject(1, instant);
            ResultSet again = echo.executeQuery();
            again.next();
            assertThat(again.getString(1)).isEqualTo(again.getString(2));
            assertThat(again.getObject(1, Instant.class)).isEqualTo(instant);
            assertThat(again.getTimestamp(1, utc).toInstant()).isEqualTo(instant);
        }
    }

    @Test
    void randomTransactionsWithViolationsAndSavepointsAgree() throws Exception {
        assertSame((connection, seen) -> {
            Random random = new Random(Long.getLong("seed", 1));
            List<Savepoint> marks = new ArrayList<>();
            Statement statement = connection.createStatement();
            statement.execute("CREATE TABLE t (id INTEGER PRIMARY KEY, n UNIQUE)");
            connection.setAutoCommit(false);
            for (int step = 0; step < 400; step++) {
                int n = random.nextInt(30);
                int choice = random.nextInt(16);
                if (choice < 6) {
                    try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t (n) VALUES (?), (?)")) {
                        insert.setInt(1, n);
                        insert.setObject(2, (long) random.nextInt(30));
                        seen.add(outcome(() -> insert.executeUpdate() + " " + first(insert.getGeneratedKeys())));
                    }
                } else if (choice < 9) {
                    seen.add(outcome(() -> statement.executeUpdate("DELETE FROM t WHERE n % 7 = " + n % 7)));
                } else if (choice < 12 || (choice < 14 && marks.isEmpty())) {
                    marks.add(connection.setSavepoint());
                } else if (choice < 14) {
                    int kept = n % marks.size();
                    if (choice == 12) {
                        connection.rollback(marks.get(kept++));
                    } else {
                        connection.releaseSavepoint(marks.get(kept));
                    }
                    marks.subList(kept, marks.size()).clear();
                } else if (choice == 14) {
                    connection.commit();
                    marks.clear();
                } else {
                    connection.rollback();
                    marks.clear();
                }
                seen.add(first(statement.executeQuery("SELECT group_concat(id || ':' || n) FROM t")));
            }
        });
    }

    @Test
    void transactionsThatComeAsStatementsAgree() throws Exception {
        assertSame((connection, seen) -> {
            Statement statement = connection.createStatement();
            for (String sql : ("CREATE TABLE t (n)|COMMIT|BEGIN|INSERT INTO t VALUES (1)|BEGIN|ROLLBACK|BEGIN IMMEDIATE"
                            + "|INSERT INTO t VALUES (2); INSERT INTO t VALUES (3)|END")
                    .split("\\|", -1)) {
                seen.add(outcome(() -> statement.executeUpdate(sql)));
            }
            seen.add(first(statement.executeQuery("SELECT group_concat(n) FROM t")));
        });
    }

    /** Our statements and rows extend the driver's, and no method that they inherit may reach for its native half. */
    @Test
    void everyMethodAnswersOrThrowsAnSqlException() throws Exception {
        try (Connection connection = host.sql().dataSource().getConnection()) {
            for (Class<?> type : List.of(
                    PreparedStatement.class, ParameterMetaData.class, ResultSet.class, ResultSetMetaData.class)) {
                for (Method method : type.getMethods()) {
                    if (method.getDeclaringClass() == java.sql.Wrapper.class) {
                        continue;
                    }
                    PreparedStatement statement = connection.prepareStatement("SELECT ? AS v");
                    statement.setString(1, "1");
                    ResultSet rows = statement.executeQuery();
                    rows.next();
                    Object[] arguments = Arrays.stream(method.getParameterTypes())
                            .map(JdbcDifferentialTest::sample)
                            .toArray();
                    try {
                        invoke(method, type.isInstance(rows) ? rows : statement, arguments);
                    } catch (SQLException refusal) {
                        assertThat(String.valueOf(refusal.getMessage()))
                                .as("%s", method)
                                .doesNotContain("not executing", "pointer is closed");
                    }
                }
            }
        }
    }

    private static Object sample(Class<?> type) {
        return List.of(
                        1,
                        "v",
                        String.class,
                        Calendar.getInstance(),
                        java.io.Reader.nullReader(),
                        java.io.InputStream.nullInputStream())
                .stream()
                .filter(value -> type.isInstance(value) || (type == int.class && value instanceof Integer))
                .map(Object.class::cast)
                .findFirst()
                .orElse(Array.get(Array.newInstance(type, 1), 0));
    }

    private static Object invoke(Method method, Object target, Object... arguments) throws Exception {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException wrapped) {
            throw wrapped.getCause() instanceof SQLException refusal
                    ? refusal
                    : new IllegalStateException(method.toString(), wrapped.getCause());
        }
    }

    private static String first(ResultSet rows) throws SQLException {
        try (rows) {
            return rows.next() ? String.valueOf(rows.getString(1)) : "none";
        }
    }
}
