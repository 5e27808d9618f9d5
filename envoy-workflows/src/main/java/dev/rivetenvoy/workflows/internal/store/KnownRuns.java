package dev.rivetenvoy.workflows.internal.store;

import dev.rivetenvoy.actors.spi.TurnKeys;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A Bloom filter of the stored runs. Starting a run has to know whether its id is taken, and a read from the engine for each
 * start would hold the turn for longer than all the rest. Only an actor that starts many runs builds it. Used in a turn.
 */
final class KnownRuns {
    private static final int STARTS_BEFORE_FILTER = 128;
    private static final int RUNS_FOR_EACH_START = 64;

    /** At 256 KiB it spares 99 reads in 100 up to 150,000 runs, and fewer beyond that. */
    private static final int BITS = 1 << 21;

    private static final int HASHES = 4;

    private final TurnKeys keys;
    private final List<String> deletedEarlier = new ArrayList<>(0);
    private int starts;
    private @Nullable BitSet filter;

    /** The last run that has been read, or null once all have. */
    private @Nullable String readUpTo = "";

    KnownRuns(TurnKeys keys) {
        this.keys = keys;
    }

    /** Reads a few more of the stored runs, so that no one start pays for them all. */
    void learnMore() {
        if (readUpTo == null || ++starts < STARTS_BEFORE_FILTER) {
            return;
        }
        beginFilter();
        List<String> page = keys.scanAfter(Keys.RUNS, Keys.run(readUpTo))
                .limit(RUNS_FOR_EACH_START)
                .map(stored -> RunRecord.decode(stored).key())
                .toList();
        page.forEach(this::add);
        readUpTo = page.size() < RUNS_FOR_EACH_START ? null : page.get(page.size() - 1);
    }

    /** A deletion may be rolled back after the reading has passed its run by, so a deleted run counts as known. */
    void deleted(String runKey) {
        if (filter == null && deletedEarlier.size() < STARTS_BEFORE_FILTER) {
            deletedEarlier.add(runKey);
        } else {
            beginFilter();
            add(runKey);
        }
    }

    void add(String runKey) {
        if (filter != null) {
            bitsOf(runKey).forEach(filter::set);
        }
    }

    boolean mayExist(String runKey) {
        return filter == null || readUpTo != null || bitsOf(runKey).allMatch(filter::get);
    }

    private void beginFilter() {
        if (filter == null) {
            filter = new BitSet(BITS);
            deletedEarlier.forEach(this::add);
            deletedEarlier.clear();
        }
    }

    private static IntStream bitsOf(String runKey) {
        return new SplittableRandom(runKey.hashCode()).ints(HASHES, 0, BITS);
    }
}
