package dev.rivetenvoy.protocol;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;

/** The Jazzer target. The format is canonical, so whatever decodes must encode to the very same bytes. */
public final class DecoderFuzzer {
    private DecoderFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        accepts(ToEnvoy.class, input);
        accepts(ToRivet.class, input);
    }

    static boolean accepts(Class<?> direction, byte[] input) {
        Object message;
        try {
            message = Messages.decode(direction, ByteBuffer.wrap(input));
        } catch (MalformedMessageException refused) {
            return false;
        }
        if (!Arrays.equals(Messages.encode(message), input)
                || (message instanceof ToRivet up && EnvoyCodec.sizeOf(up) != input.length)) {
            throw new AssertionError(
                    HexFormat.of().formatHex(input) + " decodes to " + message + ", which encodes differently");
        }
        return true;
    }
}
