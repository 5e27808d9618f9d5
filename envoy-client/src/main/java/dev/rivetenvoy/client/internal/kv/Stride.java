package dev.rivetenvoy.client.internal.kv;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far the stored keys of the last full read reached. Engine 3 takes time for every key in a range, whatever the limit,
 * which makes a long scan quadratic. So the next read tries ranges that end a few strides on, before it asks for all the rest.
 */
final class Stride {
    /** Below this a range may be so short that guesses would cost more calls than they save. */
    static final int MIN_ROWS = 256;

    private static final int MAX_KEY_BYTES = 512;
    private static final int GUESSES = 4;

    private record Span(byte[] first, byte[] last) {}

    private volatile @Nullable Span latest;

    void note(byte[] first, byte[] last) {
        latest = last.length > MAX_KEY_BYTES ? null : new Span(first, last);
    }

    /** Returns rising ends inside the range, if it goes on where the last read ended. */
    List<byte[]> ends(byte[] start, byte[] end) {
        Span span = latest;
        if (span == null || !Arrays.equals(start, KeyMath.next(span.last))) {
            return List.of();
        }
        int width = span.last.length;
        BigInteger from = KeyMath.number(span.last, width);
        BigInteger step = from.subtract(KeyMath.number(span.first, width));
        BigInteger bound = KeyMath.number(end, width);
        List<byte[]> ends = new ArrayList<>();
        for (int i = 0; i < GUESSES && step.signum() > 0; i++) {
            BigInteger guess = from.add(step.shiftLeft(1 + 4 * i));
            if (guess.compareTo(bound) < 0) {
                ends.add(KeyMath.key(guess, width));
            }
        }
        return ends;
    }
}
