package dev.rivetenvoy.workflows.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rivetenvoy.protocol.BareWriter;
import java.nio.ByteBuffer;

/** The keys of workflows, within the space that the actor gives them. */
final class Keys {
    static final byte[] RUNS = {1};
    private static final byte RUN_DATA = 2;
    private static final byte LINES = 3;
    private static final byte CHUNKS = 1;
    private static final byte SIGNALS = 2;

    private Keys() {}

    static byte[] run(String runKey) {
        return new BareWriter().fixed(RUNS).fixed(runKey.getBytes(UTF_8)).toByteArray();
    }

    static byte[] dataOf(long run) {
        return ByteBuffer.allocate(9).put(RUN_DATA).putLong(run).array();
    }

    static byte[] chunksOf(long run) {
        return ByteBuffer.allocate(10).put(dataOf(run)).put(CHUNKS).array();
    }

    static byte[] chunk(long run, long number) {
        return ByteBuffer.allocate(18).put(chunksOf(run)).putLong(number).array();
    }

    static byte[] signal(long run, long number) {
        return ByteBuffer.allocate(18)
                .put(dataOf(run))
                .put(SIGNALS)
                .putLong(number)
                .array();
    }

    static byte[] line(String name) {
        return new BareWriter().u8(LINES).str(name).toByteArray();
    }

    static byte[] place(RunRecord.Place place, long run) {
        byte[] line = line(place.line());
        return ByteBuffer.allocate(line.length + 16)
                .put(line)
                .putLong(place.sinceMs())
                .putLong(run)
                .array();
    }
}
