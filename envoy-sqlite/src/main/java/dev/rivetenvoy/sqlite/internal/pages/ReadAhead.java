package dev.rivetenvoy.sqlite.internal.pages;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongPredicate;

/**
 * Spots scans, forwards or backwards, and asks for more pages at once the longer one has lasted. It follows several,
 * because a scan also reads its tree's inner pages, and a join has a scan for each table.
 */
final class ReadAhead {
    private static final int SCANS = 4;

    /** A scan skips the pages of other tables that grew at the same time. */
    private static final int MAX_GAP = 8;

    /** The way down a small tree often passes a few neighbouring pages. */
    private static final int STEPS_OF_A_SCAN = 4;

    private static final class Scan {
        long last = Long.MIN_VALUE / 2;
        long steps;
        int direction;
        long usedAt;
    }

    private final Scan[] scans = new Scan[SCANS];
    private final long maxPages;
    private Scan current;
    private long reads;

    ReadAhead(long maxPages) {
        this.maxPages = maxPages;
        Arrays.setAll(scans, i -> new Scan());
        current = scans[0];
    }

    /** Notes a read, whether or not the page was at hand. */
    void saw(long number) {
        Scan found = scans[0];
        for (Scan scan : scans) {
            if (Math.abs(number - scan.last) <= MAX_GAP) {
                found = scan;
                break;
            }
            found = scan.usedAt < found.usedAt ? scan : found;
        }
        found.steps = Math.abs(number - found.last) <= MAX_GAP ? found.steps + 1 : 0;
        found.direction = number < found.last ? -1 : 1;
        found.last = number;
        found.usedAt = ++reads;
        current = found;
    }

    /** Returns the page that was read last, followed by the missing pages that are likely to come next. */
    List<Long> wanted(long size, LongPredicate isAtHand) {
        long window = current.steps < STEPS_OF_A_SCAN ? 1 : Math.min(maxPages, current.steps * 4);
        List<Long> numbers = new ArrayList<>(List.of(current.last));
        for (int ahead = 1; ahead < window; ahead++) {
            long number = current.last + (long) ahead * current.direction;
            if (number >= 1 && number <= size && !isAtHand.test(number)) {
                numbers.add(number);
            }
        }
        return numbers;
    }
}
