package dev.rivetenvoy.devkit.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.protocol.KvRequest;
import dev.rivetenvoy.protocol.KvResponse;
import dev.rivetenvoy.protocol.SqliteRequest;
import dev.rivetenvoy.protocol.SqliteResponse;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a correct host never asks for, so that no test on both engines reaches it. */
class StorageTest {
    @Test
    void aPutOverAnyLimitStoresNothing() {
        KvStore kv = new KvStore();
        byte[] small = {1};
        List<KvRequest> puts = List.of(
                new KvRequest.Put(Collections.nCopies(129, small), Collections.nCopies(129, small)),
                new KvRequest.Put(List.of(small), List.of(new byte[999_424])),
                new KvRequest.Put(List.of(small, new byte[1023]), List.of(small, small)));
        assertThat(puts).allSatisfy(put -> assertThat(kv.answer(put, 0)).isInstanceOf(KvResponse.Failure.class));
        assertThat(((KvResponse.Got) kv.answer(new KvRequest.Get(List.of(small)), 0)).keys())
                .isEmpty();
    }

    @Test
    void pagesAreFencedAndALargeCommitMustBeStaged() {
        Database database = new Database();
        Long head =
                ((SqliteResponse.Pages) database.answer(new SqliteRequest.GetPages("a", List.of(1L), 0L, null))).head();
        assertThat(database.answer(commit(321, head)).toString()).contains("must use staging");
        assertThat(database.answer(commit(320, head))).isInstanceOf(SqliteResponse.Committed.class);
        assertThat(database.answer(commit(1, head)).toString()).contains("head_fence_mismatch");
    }

    @Test
    void withoutSqliteRemoteSqlSaysWhatToAdd() throws Exception {
        URL[] onlyOurs = Stream.of(Database.class, SqliteRequest.class, StorageTest.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .toArray(URL[]::new);
        try (URLClassLoader loader = new URLClassLoader(onlyOurs, ClassLoader.getPlatformClassLoader())) {
            Object query =
                    loader.loadClass(Query.class.getName()).getConstructor().newInstance();
            assertThat(query.toString()).contains("Add org.xerial:sqlite-jdbc in test scope");
        }
        assertThat(new Query().toString()).contains("rows=[[1]]");
    }

    /** Its text is the engine's answer, which can be read across class loaders. */
    public static final class Query {
        @Override
        public String toString() {
            SqliteRequest.BoundSql select = new SqliteRequest.BoundSql("SELECT 1", null);
            return new Database()
                    .answer(new SqliteRequest.Execute("", "a", 0, select))
                    .toString();
        }
    }

    private static SqliteRequest commit(int pages, Long head) {
        List<SqliteRequest.DirtyPage> dirty = LongStream.rangeClosed(1, pages)
                .mapToObj(number -> new SqliteRequest.DirtyPage(number, new byte[4096]))
                .toList();
        return new SqliteRequest.Commit("a", dirty, pages, 0, 0L, head);
    }
}
