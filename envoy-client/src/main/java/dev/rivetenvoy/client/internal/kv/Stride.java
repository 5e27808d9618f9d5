package dev.rivetenvoy.client.internal.kv;

import dev.rivetenvoy.client.storage.KvRange;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * How far the keys of one full read reached. Engine 3 takes time for every key in a range, whatever the limit, which makes
 * a long scan quadratic. So the next read tries ranges that end a few strides on, before it asks for all the rest.
 */
record Stride(byte[] first, byte[] last) {
    /** Below this a range may be so short that guesses would cost more calls than they save. */
    static final int MIN_ROWS = 256;

    private static final int MAX_KEY_BYTES = 512;
    private static final int GUESSES = 4;

    /** Returns rising ends inside the range, if it goes on where this stride ended. */
    List<byte[]> ends(KvRange range) {
        if (range.isReversed()
                || last.length > MAX_KEY_BYTES
                || !Arrays.equals(range.start(), Arrays.copyOf(last, last.length + 1))) {
            return List.of();
        }
        BigInteger from = new BigInteger(1, last);
        BigInteger step = from.subtract(new BigInteger(1, Arrays.copyOf(first, last.length)));
        List<byte[]> ends = new ArrayList<>();
        for (int i = 0; i < GUESSES && step.signum() > 0; i++) {
            BigInteger guess = from.add(step.shiftLeft(1 + 4 * i));
            // The extra bit keeps leading zeros.
            byte[] padded = guess.setBit(Byte.SIZE * last.length).toByteArray();
            byte[] end = Arrays.copyOfRange(padded, 1, padded.length);
            if (guess.bitLength() <= Byte.SIZE * last.length
                    && range.end()
                            .map(real -> Arrays.compareUnsigned(end, real) < 0)
                            .orElse(true)) {
                ends.add(end);
            }
        }
        return ends;
    }
}
