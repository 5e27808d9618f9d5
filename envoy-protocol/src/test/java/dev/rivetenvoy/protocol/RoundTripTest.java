package dev.rivetenvoy.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.quicktheories.QuickTheory.qt;
import static org.quicktheories.generators.SourceDSL.longs;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoundTripTest {
    @ParameterizedTest
    @ValueSource(classes = {ToRivet.class, ToEnvoy.class})
    void everyTypeComesBackAsItWasFromHeapAndDirectBuffers(Class<?> direction) throws Exception {
        Messages random = new Messages(1);
        for (int i = 0; i < 3_000; i++) {
            Object message = random.next(direction);
            byte[] bytes = Messages.encode(message);
            ByteBuffer buffer =
                    i % 2 == 0 ? ByteBuffer.allocate(bytes.length + 5) : ByteBuffer.allocateDirect(bytes.length + 5);
            buffer.position(3).put(bytes).flip().position(3);

            Object decoded = Messages.decode(direction, buffer);

            assertThat(buffer.position()).isEqualTo(3);
            buffer.put(new byte[bytes.length]);
            assertThat(SchemaView.of(decoded)).isEqualTo(SchemaView.of(message));
            if (message instanceof ToRivet up) {
                assertThat(EnvoyCodec.sizeOf(up)).isEqualTo(bytes.length);
            }
        }
        assertThat(random.covered)
                .containsAll(reachable(direction)
                        .filter(item -> direction == ToEnvoy.class || !(item instanceof SqliteKind))
                        .toList());
    }

    @Test
    void varintsOfEveryWidth() {
        qt().withFixedSeed(1).forAll(longs().all(), longs().between(0, 63)).checkAssert((bits, shift) -> {
            long value = bits >>> shift.intValue();
            BareReader in = new BareReader(new BareWriter().varint(value).toByteArray());
            assertThat(in.varint()).isEqualTo(value);
            in.end();
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"\ud800", "a\udc00b", "\udc00\ud800", "\ud83c\udf0d\ud83c"})
    void anUnpairedSurrogateIsMeasuredAsItIsWritten(String text) {
        ToRivet message = new ToRivet.Metadata(null, text);
        assertThat(Messages.encode(message)).hasSize(EnvoyCodec.sizeOf(message));
    }

    @Test
    void aWriterIsReusedButLetsGoOfAHugeArray() {
        BareWriter out = new BareWriter().data(new byte[100_000]);
        byte[] array = out.array();
        out.reset();
        assertThat(out.u16(258).toByteArray()).containsExactly(2, 1);
        assertThat(out.array()).isSameAs(array);
        out.data(new byte[5 << 20]).reset();
        assertThat(out.array()).isEmpty();
    }

    @Test
    void refusesValuesThatTheWireCannotHold() {
        Stream.of(
                        new ToRivet.Tunnel(1, 65_536, new TunnelUp.RequestBodyCancel()),
                        new ToRivet.Kv("a", -1, new KvRequest.Drop()),
                        new ToRivet.Kv("a", 1L << 32, new KvRequest.Drop()),
                        new ToRivet.Sqlite(
                                1, new SqliteRequest.Execute("n", "a", 0, new SqliteRequest.BoundSql("?", List.of(1)))))
                .forEach(message -> assertThatThrownBy(() -> Messages.encode(message))
                        .isInstanceOf(IllegalArgumentException.class));
    }

    @Test
    void knownBytes() {
        Map<String, Object> vectors = Map.of(
                "03", new ToRivet.Stopping(),
                "040201000000000000", new ToRivet.Pong(258),
                "0001010161027b7d00", new ToRivet.Metadata(Map.of("a", "{}"), null),
                "010101610100000002000000000000000101010102c3a9",
                        new ToRivet.Events(
                                List.of(new EventWrapper(new Checkpoint("a", 1, 2), new Event.Stopped(false, "é")))),
                "00581b00000000000030750000000000000000000200000000", new ToEnvoy.Init(7_000, 30_000, 33_554_432),
                "010101610000000002000000000000000103",
                        new ToEnvoy.Commands(List.of(new CommandWrapper(
                                new Checkpoint("a", 0, 2), new Command.Stop(Command.StopCause.GOING_AWAY)))));
        vectors.forEach((hex, message) ->
                assertThat(HexFormat.of().formatHex(Messages.encode(message))).isEqualTo(hex));
    }

    /** Returns every record and enum constant that a value of the type can hold. */
    private static Stream<Object> reachable(Type type) {
        if (type instanceof ParameterizedType generic) {
            return Stream.of(generic.getActualTypeArguments()).flatMap(RoundTripTest::reachable);
        }
        Class<?> plain = (Class<?>) type;
        if (plain.isEnum()) {
            return Stream.of((Object[]) plain.getEnumConstants());
        } else if (plain.isRecord()) {
            return Stream.concat(
                    Stream.of(plain),
                    Stream.of(plain.getRecordComponents()).flatMap(field -> reachable(field.getGenericType())));
        }
        return plain.isSealed()
                ? Stream.of(plain.getPermittedSubclasses()).flatMap(RoundTripTest::reachable)
                : Stream.empty();
    }
}
