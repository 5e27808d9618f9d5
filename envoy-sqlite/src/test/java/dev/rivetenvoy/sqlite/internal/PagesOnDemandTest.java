package dev.rivetenvoy.sqlite.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which pages are fetched, and which are kept. */
class PagesOnDemandTest extends Hosts {
    private static final String SCAN = "SELECT sum(length(body)) FROM t";

    @Test
    void aPointReadFetchesOnlyItsPath() {
        StoredActor actor = actorWithRows(host(), 20_000).startOn(host());
        assertThat(actor.value("SELECT length(body) FROM t WHERE id = 12345")).isEqualTo(1000L);
        assertThat(actor.reads).hasSize(4).allMatch(numbers -> numbers.size() == 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ASC", "DESC"})
    void aScanReadsAhead(String order) {
        StoredActor actor = actorWithRows(host(), 20_000).startOn(host());
        assertThat(actor.run("SELECT length(body) FROM t ORDER BY id " + order).rows())
                .hasSize(20_000);
        assertThat(actor.size).isGreaterThan(5000);
        assertThat(actor.reads).hasSizeLessThan(60);
        assertThat(actor.reads.stream().flatMap(List::stream)).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 300_000})
    void theCacheKeepsToItsBound(long bytes) {
        LocalDatabases host = host(LocalDatabases.Limits.standard(), settings -> settings.sqlCacheBytes(bytes));
        for (int i = 0; i < 3; i++) {
            assertThat(actorWithRows(host, 2000).startOn(host).value(SCAN)).isEqualTo(2_000_000L);
            assertThat(host.cache.bytes()).isBetween(bytes / 2, bytes);
        }
    }

    @Test
    void afterASleepTheCacheIsUsedOnlyIfItIsCurrent() {
        LocalDatabases host = host();
        StoredActor actor = actorWithRows(host, 500).startOn(host);
        assertThat(actor.value(SCAN)).isEqualTo(500_000L);
        assertThat(actor.reads).containsExactly(List.of(1L));

        actor.startOn(host()).write("UPDATE t SET body = 'x' WHERE id = 7");
        assertThat(actor.startOn(host).value(SCAN)).isEqualTo(499_001L);

        actor.stop(false);
        actor.incarnation = Instant.ofEpochSecond(1);
        actor.startOn(host).value(SCAN);
        assertThat(actor.reads).as("another actor with the same id and head").hasSizeGreaterThan(1);
    }

    @Test
    void aDestroyedActorLeavesNothing() {
        LocalDatabases host = host();
        actorWithRows(host, 50).stop(true);
        assertThat(host.cache.bytes()).isZero();
        StoredActor asleep = actorWithRows(host, 50);
        asleep.stop(false);
        assertThat(host.cache.bytes()).isPositive();
        host.destroyed(asleep.actorId());
        assertThat(host.cache.bytes()).isZero();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aDatabaseThatShrinksAndGrowsStaysWhole() {
        LocalDatabases host = host();
        StoredActor actor = actorWithRows(host, 2000);
        actor.write("DELETE FROM t WHERE id > 10");
        actor.run("VACUUM");
        actor.backend.makeDurable();
        assertThat(actor.size).isLessThan(10);
        actor.write(StoredActor.fill(1000, 9000), "DELETE FROM t WHERE id > 500");
        assertThat(actor.startOn(host).value("PRAGMA integrity_check")).isEqualTo("ok");
        assertThat(actor.startOn(host()).value("PRAGMA integrity_check")).isEqualTo("ok");
    }

    @Test
    void aDatabaseInWalFormatOpens() {
        StoredActor actor = actorWithRows(host(), 5);
        actor.pages.get(1L)[18] = 2;
        actor.pages.get(1L)[19] = 2;
        actor.startOn(host()).write(StoredActor.fill(50, 1000));
        assertThat(actor.startOn(host()).value(SCAN)).isEqualTo(55_000L);
    }

    /** The pages below are only claimed by the header, so the test needs no gibibyte. */
    @Test
    void aDatabaseGrowsPastThePageThatSqliteNeverWrites() {
        long lockPage = (1L << 30) / 4096 + 1;
        StoredActor actor = actorWithRows(host(), 5);
        actor.size = lockPage - 10;
        ByteBuffer.wrap(actor.pages.get(1L)).putInt(28, (int) actor.size);
        actor.startOn(host()).write(StoredActor.fill(200, 1000));
        assertThat(actor.pages).containsKeys(lockPage - 1, lockPage + 1).doesNotContainKey(lockPage);
        assertThat(actor.startOn(host()).value(SCAN)).isEqualTo(205_000L);
    }
}
