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
                "PRAGMA foreign_key = ON",
                "PRAGMA foreign_keys = 'of'",
                "PRAGMA page_count = 5",
                "PRAGMA encoding = 'UTF-16'",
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
                "vacuum|VACUUM",
                "pragma journal_mode|READ",
                "pragma user_version = 3|WRITE",
                "pragma table_info(t)|READ",
                "pragma main.cache_size = -5|SETTING",
                "pragma foreign_keys|READ",
                "pragma foreign_keys(0)|FOREIGN_KEYS_OFF",
                "pragma foreign_keys = true|FOREIGN_KEYS_ON",
                "rollback to s|SAVEPOINT",
                "begin immediate|TRANSACTION",
                "explain delete from t|READ",
                "with a as (select 1) select * from a|READ",
                "with a as (select 1) delete from t|WRITE"
            })
    void knowsWhatAStatementDoes(String sql, SqlText.Effect effect) {
        assertThat(new SqlParser().one(sql).effect()).isEqualTo(effect);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {
                "insert into t values (1)|t|false",
                "replace into main . [a b] (c) values ('do update')|main.[a b]|false",
                "with x as (select 1) insert into 'it''s' as y select * from x where 1 on conflict do update set a = 1|'it''s'|true"
            })
    void findsTheTableOfAnInsert(String sql, String table, boolean upserts) {
        SqlText text = new SqlParser().one(sql);
        assertThat(text.subject()).isEqualTo(table);
        assertThat(text.upserts()).isEqualTo(upserts);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {
                "delete from _envoy_saves|true",
                "update or ignore main.[_ENVOY_saves] set a = 1|true",
                "insert into '_envoy_saves' values (1)|true",
                "drop table if exists _envoy_saves|true",
                "alter table t rename to _envoy_saves|true",
                "create unique index i on _envoy_saves (a)|true",
                "create trigger g after insert on t begin delete from _envoy_saves; end|true",
                "pragma writable_schema = on|true",
                "select * from _envoy_saves|false",
                "insert into t select * from _envoy_migrations|false",
                "update t set a = '_envoy_saves'|false"
            })
    void knowsWhatWouldChangeTheLibrarysTables(String sql, boolean changes) {
        assertThat(new SqlParser().one(sql).writesLibraryTable()).isEqualTo(changes);
    }
}
