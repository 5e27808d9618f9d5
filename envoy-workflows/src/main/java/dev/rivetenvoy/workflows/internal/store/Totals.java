package dev.rivetenvoy.workflows.internal.store;

import dev.rivetenvoy.actors.spi.TurnKeys;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import java.util.Map;
import java.util.TreeMap;

/** A copy of the counts that each start has at hand, so that it need not search for what is not there. */
final class Totals {
    long lastRunNumber;
    long unfinished;

    /** How many runs are in each line that has any. */
    final Map<String, Long> lines = new TreeMap<>();

    static Totals read(TurnKeys keys) {
        Totals totals = new Totals();
        keys.summary().map(BareReader::new).ifPresent(in -> {
            totals.lastRunNumber = in.varint();
            totals.unfinished = in.varint();
            for (int left = in.count(); left > 0; left--) {
                totals.lines.put(in.str(), in.varint());
            }
        });
        return totals;
    }

    void write(TurnKeys keys) {
        BareWriter out =
                new BareWriter().varint(lastRunNumber).varint(unfinished).varint(lines.size());
        lines.forEach((name, runs) -> out.str(name).varint(runs));
        keys.putSummary(out.toByteArray());
    }

    void addToLine(String name, long change) {
        lines.merge(name, change, (before, more) -> before + more == 0 ? null : before + more);
    }
}
