package dev.rivetenvoy.actors.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.actors.Undefined;
import dev.rivetenvoy.actors.internal.value.InvalidValueException;
import dev.rivetenvoy.actors.internal.wire.Encoding;
import dev.rivetenvoy.actors.internal.wire.QueueSend;
import java.time.Duration;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

/** The bytes are those that the official client and SDK 3.0.0 were seen to send. */
class QueueSendTest {
    private static final HexFormat HEX = HexFormat.of();

    private static QueueSend read(Encoding encoding, String hex) {
        return QueueSend.read(encoding, HEX.parseHex(hex));
    }

    @Test
    void requestsInBare() {
        QueueSend waiting = new QueueSend(7L, Duration.ofMillis(300));
        assertThat(read(Encoding.BARE, "04000107010171010000")).isEqualTo(new QueueSend(7L, null));
        assertThat(read(Encoding.BARE, "040001070101710101012c01000000000000")).isEqualTo(waiting);
        assertThat(HEX.formatHex(waiting.toBare("q"))).isEqualTo("040001070101710101012c01000000000000");
        assertThat(read(Encoding.BARE, "0400010700010101ffffffffffffffff").timeout())
                .isEqualTo(QueueSend.MAX_TIMEOUT);
        assertThatThrownBy(() -> read(Encoding.BARE, "0400010701")).isInstanceOf(InvalidValueException.class);
    }

    @Test
    void anUndefinedTimeoutInCborIsTheDefault() {
        assertThat(read(Encoding.CBOR, "a364626f6479076477616974f56774696d656f7574f7"))
                .isEqualTo(new QueueSend(7L, Duration.ofSeconds(60)));
    }

    @Test
    void answersTellNoReplyFromANullOne() {
        assertThat(HEX.formatHex(QueueSend.writeCompleted(Encoding.BARE, Undefined.VALUE)))
                .isEqualTo("040009636f6d706c6574656400");
        assertThat(HEX.formatHex(QueueSend.writeCompleted(Encoding.BARE, 3L)))
                .isEqualTo("040009636f6d706c65746564010103");
        assertThat(HEX.formatHex(QueueSend.writeTimedOut(Encoding.BARE))).isEqualTo("04000874696d65644f757400");
        assertThat(new String(QueueSend.writeCompleted(Encoding.JSON, null), UTF_8))
                .isEqualTo("{\"status\":\"completed\",\"response\":null}");
    }
}
