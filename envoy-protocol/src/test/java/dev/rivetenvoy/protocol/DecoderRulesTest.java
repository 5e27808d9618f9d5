package dev.rivetenvoy.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecoderRulesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                  | truncated
            03 00                               | 1 trailing bytes
            0f                                  | unknown ToRivet tag 15
            83 00                               | overlong varint
            ff ff ff ff ff ff ff ff ff 01       | unknown ToRivet tag 18446744073709551615
            ff ff ff ff ff ff ff ff ff 02       | varint larger than 64 bits
            00 02                               | bool or optional marker 2
            06 0000000000000000 0000 05 02      | bool or optional marker 2
            06 0000000000000000 0000 09         | unknown ToRivetTunnelMessageKind tag 9
            00 00 01 80 00                      | overlong varint
            00 00 01 01 ff                      | invalid UTF-8
            00 00 01 02 c0 80                   | invalid UTF-8
            00 00 01 03 ed a0 80                | invalid UTF-8
            00 00 01 03 f0 9f 8c                | invalid UTF-8
            00 00 01 04 f4 90 80 80             | invalid UTF-8
            00 01 02 0161 00 0161 00 00         | repeated map key
            01 ff ff ff ff 07                   | 2147483647 bytes needed, 0 left
            00 00 01 80 80 80 80 10             | 4294967296 bytes needed
            00 01 ff ff ff ff ff ff ff ff ff 01 | 18446744073709551615 bytes needed
            """)
    void namesTheFault(String hex, String fault) {
        ByteBuffer bytes = ByteBuffer.wrap(HexFormat.of().parseHex(hex.replace(" ", "")));
        assertThatThrownBy(() -> EnvoyCodec.decodeToRivet(bytes))
                .isInstanceOf(MalformedMessageException.class)
                .hasMessageContaining(fault);
    }

    @ParameterizedTest
    @ValueSource(classes = {ToRivet.class, ToEnvoy.class})
    void refusesEveryPrefixOfAMessageAndAnyByteAfterIt(Class<?> direction) {
        Messages random = new Messages(2);
        for (int i = 0; i < 200; i++) {
            byte[] bytes = Messages.encode(random.next(direction));
            IntStream.rangeClosed(0, bytes.length + 1)
                    .filter(length -> length != bytes.length)
                    .forEach(length -> assertThatThrownBy(
                                    () -> Messages.decode(direction, ByteBuffer.wrap(Arrays.copyOf(bytes, length))))
                            .isInstanceOf(MalformedMessageException.class));
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {ToRivet.class, ToEnvoy.class})
    void aDamagedMessageIsRefusedOrIsExactlyAnotherMessage(Class<?> direction) {
        Messages messages = new Messages(3);
        Random random = new Random(3);
        int accepted = 0;
        for (int i = 0; i < 10_000; i++) {
            byte[] bytes = Messages.encode(messages.next(direction));
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(random.nextBoolean() ? 4 : 256);
            accepted += DecoderFuzzer.accepts(direction, bytes) ? 1 : 0;
        }
        assertThat(accepted).isBetween(1_000, 9_000);
    }
}
