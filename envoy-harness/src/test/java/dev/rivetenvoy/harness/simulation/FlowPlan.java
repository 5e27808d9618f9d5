package dev.rivetenvoy.harness.simulation;

import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A random workflow: one operation, and those inside it.
 *
 * @param number how often a step fails first, how many milliseconds a wait lasts, or how many rounds a loop has
 */
record FlowPlan(Kind kind, int number, List<FlowPlan> parts) {
    enum Kind {
        STEP,
        UNDOABLE_STEP,
        IN_TURN,
        SLEEP,
        MESSAGE,
        SIGNAL,
        RANDOM,
        REFUSAL,
        SEQUENCE,
        PARALLEL,
        RACE,
        LOOP
    }

    private static final List<Kind> LEAVES = List.of(
            Kind.STEP,
            Kind.UNDOABLE_STEP,
            Kind.UNDOABLE_STEP,
            Kind.IN_TURN,
            Kind.SLEEP,
            Kind.MESSAGE,
            Kind.SIGNAL,
            Kind.RANDOM);
    private static final List<Kind> NODES = List.of(Kind.SEQUENCE, Kind.PARALLEL, Kind.RACE, Kind.LOOP);

    static FlowPlan of(long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        return new FlowPlan(Kind.SEQUENCE, 0, several(random, 2));
    }

    /** Returns whether it has an operation of this kind anywhere. */
    boolean has(Kind wanted) {
        return kind == wanted || parts.stream().anyMatch(part -> part.has(wanted));
    }

    /** Returns the paths that a run with no race and no failure marks, in the order of its result. */
    Stream<String> marks(String path) {
        return switch (kind) {
            case STEP, UNDOABLE_STEP, IN_TURN, MESSAGE, RANDOM -> Stream.of(path);
            case SLEEP, SIGNAL, REFUSAL, RACE -> Stream.empty();
            case LOOP ->
                IntStream.range(0, number).boxed().flatMap(i -> parts.get(0).marks(path + "." + i));
            case SEQUENCE, PARALLEL ->
                IntStream.range(0, parts.size())
                        .boxed()
                        .flatMap(i -> parts.get(i).marks(path + "." + i));
        };
    }

    private static List<FlowPlan> several(RandomGenerator random, int depth) {
        return Stream.generate(() -> draw(random, depth))
                .limit(2 + random.nextInt(2))
                .toList();
    }

    private static FlowPlan draw(RandomGenerator random, int depth) {
        if (depth > 0 && random.nextBoolean()) {
            Kind kind = NODES.get(random.nextInt(NODES.size()));
            return new FlowPlan(
                    kind, 3, kind == Kind.LOOP ? List.of(draw(random, depth - 1)) : several(random, depth - 1));
        }
        Kind kind = random.nextInt(16) == 0 ? Kind.REFUSAL : LEAVES.get(random.nextInt(LEAVES.size()));
        boolean waits = kind == Kind.SLEEP || kind == Kind.MESSAGE || kind == Kind.SIGNAL;
        int failures = Math.max(0, random.nextInt(-3, 3));
        return new FlowPlan(kind, waits ? random.nextInt(random.nextBoolean() ? 50 : 10_000) : failures, List.of());
    }
}
