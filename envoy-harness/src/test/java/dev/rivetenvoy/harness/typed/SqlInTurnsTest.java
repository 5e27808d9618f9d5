package dev.rivetenvoy.harness.typed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.State;
import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.client.ActorType.SqlMode;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A typed actor's rows and state, on the in-memory engine, whose threads run in lock-step. */
@RivetTest(engine = RivetTest.IN_MEMORY)
class SqlInTurnsTest {
    public interface Album {
        void add(int bytes, boolean thenFail);

        void compact();

        /** Returns the count in state, the count of rows, and the database's free pages. */
        List<Long> counts();

        void clear();
    }

    static final class AlbumActor implements Album {
        private final Context context;
        private final State<Long> photos;

        AlbumActor(Context context) {
            this.context = context;
            this.photos = context.state("photos", Long.class, 0L);
            context.sql()
                    .migrate(
                            "CREATE TABLE photos (data)",
                            "PRAGMA foreign_keys=OFF; CREATE TABLE rebuilt (data BLOB NOT NULL); DROP TABLE photos;"
                                    + " ALTER TABLE rebuilt RENAME TO photos; PRAGMA foreign_keys=ON");
        }

        @Override
        public void add(int bytes, boolean thenFail) {
            context.sql().execute("INSERT INTO photos VALUES (zeroblob(?))", bytes);
            photos.update(count -> count + 1);
            if (thenFail) {
                throw new UserError("blurred", "The photo is blurred");
            }
        }

        @Override
        public void compact() {
            context.sql().execute("VACUUM");
        }

        @Override
        public List<Long> counts() {
            return List.of(
                    photos.get(),
                    number("SELECT count(*) FROM photos WHERE data = zeroblob(length(data))"),
                    number("PRAGMA freelist_count"));
        }

        @Override
        public void clear() {
            context.sql().execute("DELETE FROM photos");
            photos.set(0L);
        }

        private long number(String query) {
            return context.sql().queryFirst(Long.class, query).orElseThrow();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "REMOTE"})
    void rowsAndStateOutliveACrashTogether(SqlMode mode, TestHost host) {
        host.register(TypedActor.builder(Album.class, AlbumActor::new).sql(mode).build());
        Album album = host.actors().getOrCreate(Album.class, "holiday");
        album.add(10, false);
        album.add(3_000_000, false);
        assertThatThrownBy(() -> album.add(10, true)).hasMessageContaining("blurred");
        host.crash();
        assertThat(album.counts()).containsExactly(2L, 2L, 0L);

        album.clear();
        album.compact();
        host.crash();
        assertThat(album.counts()).containsExactly(0L, 0L, 0L);
    }
}
