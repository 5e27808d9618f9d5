package dev.rivetenvoy.harness.turns;

import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.DeadLetter;
import dev.rivetenvoy.actors.Scheduler;
import dev.rivetenvoy.harness.turns.Workbench.Bench;
import java.time.Duration;
import java.util.List;

/** An actor's context, and a durable list in which its work notes what it did. */
record Journal(Context context, List<String> lines) {
    Journal(Context context) {
        this(context, context.stateList("lines", String.class));
    }

    Scheduler<Bench> scheduler() {
        return context.schedule(Bench.class);
    }

    String scheduleNow(String label) {
        return scheduler().after(Duration.ZERO, bench -> bench.job(label));
    }

    List<String> copy() {
        return List.copyOf(lines);
    }

    List<DeadLetter> deadLetters() {
        return context.deadLetters().stream().toList();
    }
}
