package dev.rivetenvoy.harness.upgrade;

import dev.rivetenvoy.harness.upgrade.Archive.Contents;
import dev.rivetenvoy.harness.upgrade.Archive.Entry;
import dev.rivetenvoy.harness.upgrade.Archive.Owner;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.LongStream;

/** The turns of an {@link Archive}'s life. The same code edits the actor's collections and the plain ones it is compared with. */
public enum Edit {
    FILL {
        @Override
        Contents applyTo(Contents old) {
            for (int i = 0; i < 12; i++) {
                old.entries().add(new Entry(i, "entry " + i));
                old.index().put("key " + i, new Entry(i, "indexed " + i));
            }
            old.entries().add(0, new Entry(-1, "before the first"));
            old.entries().add(0, new Entry(-2, longText("item", 140_000)));
            old.index().put("", new Entry(0, "under the empty key"));
            old.index().put("é\u0000😀", new Entry(0, longText("value", 140_000)));
            old.index().put("k".repeat(768), new Entry(0, "under the longest key"));
            old.refilledList().addAll(List.of(1L, 2L, 3L));
            old.emptiedList().addAll(List.of(4L, 5L));
            old.refilledMap().putAll(Map.of("a", "old", "b", longText("old", 140_000)));
            old.emptiedMap().put("c", "old");
            return with(old, Optional.of(ANN), longText("draft", 400_000));
        }
    },

    /** Removes and shortens things, which leaves deletion marks and unused pieces in storage until they are collected. */
    PRUNE {
        @Override
        Contents applyTo(Contents old) {
            old.entries().remove(old.entries().size() - 1);
            old.entries().remove(6);
            old.index().remove("key 3");
            old.refilledList().clear();
            old.refilledList().add(Long.MAX_VALUE);
            old.emptiedList().clear();
            old.refilledMap().clear();
            old.refilledMap().put("a", "new");
            old.emptiedMap().clear();
            return with(old, old.owner(), longText("essay", 280_000));
        }
    },

    /** Too large for one put. */
    GROW {
        @Override
        Contents applyTo(Contents old) {
            LongStream.range(0, 700).forEach(old.bulk()::add);
            old.entries().set(3, new Entry(3, "replaced"));
            old.index().remove("key 4");
            old.index().put("key 5", new Entry(5, "replaced"));
            return with(old, old.owner(), longText("grown", 300_000));
        }
    },

    /** What the present release does to the old data. */
    REVISE {
        @Override
        Contents applyTo(Contents old) {
            old.entries().add(5, new Entry(99, "in the middle"));
            old.entries().remove(0);
            old.index().remove("key 7");
            old.index().put("key 3", new Entry(3, "back again"));
            old.refilledList().add(0, Long.MIN_VALUE);
            old.emptiedList().add(6L);
            old.refilledMap().put("z", "added");
            old.emptiedMap().put("d", "added");
            old.bulk().add(-1L);
            return with(old, Optional.empty(), "short");
        }
    };

    private static final Owner ANN = new Owner(
            "Ann é 😀",
            9_007_199_254_740_993L,
            new BigDecimal("12.50"),
            UUID.fromString("01234567-89ab-cdef-0123-456789abcdef"),
            DayOfWeek.SUNDAY,
            LocalDate.of(1990, 2, 28),
            Duration.ofMillis(1500),
            Optional.of(Instant.parse("2020-01-02T03:04:05.000000006Z")),
            Set.of("$AAPL", "plain"),
            Map.of("chess", List.of(1, 2), "go", List.of()));

    /** Changes the collections in place, and returns them with the new single values. */
    abstract Contents applyTo(Contents old);

    static Contents resultOf(List<Edit> edits) {
        Contents contents = new Contents(
                Optional.empty(),
                "",
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new HashMap<>(),
                new HashMap<>(),
                new HashMap<>(),
                new ArrayList<>());
        for (Edit edit : edits) {
            contents = edit.applyTo(contents);
        }
        return contents;
    }

    private static Contents with(Contents old, Optional<Owner> owner, String essay) {
        return new Contents(
                owner,
                essay,
                old.entries(),
                old.refilledList(),
                old.emptiedList(),
                old.index(),
                old.refilledMap(),
                old.emptiedMap(),
                old.bulk());
    }

    /** It packs well, and yet no two of its pieces are alike. */
    private static String longText(String label, int length) {
        StringBuilder text = new StringBuilder();
        while (text.length() < length) {
            text.append(label + text.length()).append(".".repeat(10_000));
        }
        return text.toString();
    }
}
