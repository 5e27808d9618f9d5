package dev.rivetenvoy.client.internal.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.client.spi.SqlText;
import dev.rivetenvoy.client.storage.StorageException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlParserTest {
    @Test
    void splitsAtSemicolonsThatEndStatements() {
        assertThat(SqlParser.split("""
                ; select ';', "a;b", [;] -- ;
                ;; /* ; */ CREATE TEMP TRIGGER t AFTER INSERT ON x BEGIN SELECT CASE 1 WHEN 1 THEN 2 END; DELETE FROM y; END;
                with a(n) as (select 1) insert into z select * from a; -- done""")).extracting(SqlText::verb).containsExactly("SELECT", "CREATE", "INSERT");
        assertThat(new SqlParser().one(" select 1 ; -- why").sql()).isEqualTo("select 1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {"select ?, ?|2", "select '?', a$b -- ?|0", "select :a, @b, :a|2", "select ?5, ?, ?1|6"})
    void countsParametersAsSqliteDoes(String sql, int count) {
        assertThat(new SqlParser().one(sql).parameters()).isEqualTo(count);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "attach ':memory:' as m",
                "/**/VACUUM main INTO 'f'",
                "backup to f",
                "restore from f",
                "PRAGMA journal_mode=OFF",
                "pragma main.\"Synchronous\"(0)",
                "explain query plan pragma main.locking_mode = normal",
                "PRAGMA wal_checkpoint",
                "begin immediate",
                "end",
                "rollback",
                "select 1; select 2",
                "",
                "select '\0'"
            })
    void refusesWhatAnActorsDatabaseCannotAllow(String sql) {
        assertThatThrownBy(() -> new SqlParser().one(sql))
                .isInstanceOfSatisfying(
                        StorageException.class,
                        refusal -> assertThat(refusal.outcome()).isEqualTo(StorageException.Outcome.NEVER_SENT));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "vacuum|false",
                "pragma journal_mode|false",
                "pragma user_version = 3|false",
                "pragma table_info(t)|false",
                "rollback to s|false",
                "pragma foreign_keys = off|true",
                "create table temp.t (a)|true"
            })
    void knowsWhatStaysInTheConnection(String sql, boolean stays) {
        assertThat(new SqlParser().one(sql).changesSession()).isEqualTo(stays);
    }
}
