package dev.rivetenvoy.harness.bench;

import dev.rivetenvoy.actors.internal.contract.Contract;
import dev.rivetenvoy.actors.internal.contract.Contracts;
import dev.rivetenvoy.actors.internal.contract.Signature;
import dev.rivetenvoy.actors.internal.value.CborWriter;
import dev.rivetenvoy.actors.internal.value.JsonTrees;
import dev.rivetenvoy.actors.internal.wire.BareFrames;
import dev.rivetenvoy.actors.internal.wire.Encoding;
import dev.rivetenvoy.actors.internal.wire.Frame;
import dev.rivetenvoy.harness.probe.Room;
import dev.rivetenvoy.protocol.BareWriter;
import dev.rivetenvoy.protocol.EnvoyCodec;
import dev.rivetenvoy.protocol.ToEnvoy;
import dev.rivetenvoy.protocol.ToRivet;
import dev.rivetenvoy.protocol.TunnelDown;
import dev.rivetenvoy.protocol.TunnelUp;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** JMH benchmarks of the envoy codec, and of an action from its message's bytes to its answer's. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class Micro {
    public interface Store {
        String text(String text);

        List<Room.Message> records(List<Room.Message> messages);
    }

    @State(Scope.Thread)
    public static class Messages {
        @Param({"128", "65536"})
        public int bytes;

        final BareWriter out = new BareWriter();
        ToRivet response;
        ByteBuffer request;

        @Setup
        public void prepare() {
            Map<String, String> headers =
                    Map.of("host", "127.0.0.1:6420", "content-type", "application/json", "content-length", "" + bytes);
            response = new ToRivet.Tunnel(1, 0, new TunnelUp.ResponseStart(200, headers, new byte[bytes], false));
            EnvoyCodec.encode(
                    new ToEnvoy.Tunnel(
                            1,
                            0,
                            new TunnelDown.RequestStart(
                                    "a".repeat(30),
                                    0L,
                                    "POST",
                                    "/request/echo",
                                    headers,
                                    new byte[bytes],
                                    false,
                                    true)),
                    out);
            request = ByteBuffer.wrap(out.toByteArray());
        }
    }

    @State(Scope.Thread)
    public static class Call implements Store {
        @Param({"json", "cbor", "bare"})
        public String name;

        /** With none, the argument is 128 bytes of text. */
        @Param({"0", "10", "100"})
        public int records;

        Contract contract;
        Encoding encoding;
        byte[] message;

        @Setup
        public void prepare() {
            contract = new Contracts(null).actions(Store.class);
            encoding = Encoding.named(name).orElseThrow();
            Signature method = contract.find(records == 0 ? "text" : "records");
            List<?> arguments = method.writeArguments(new Object[] {
                records == 0
                        ? "x".repeat(128)
                        : Collections.nCopies(records, new Room.Message(1, "ann", "Hello there", 1L << 40))
            });
            Object tree = Map.of(
                    "body",
                    Map.of("tag", "ActionRequest", "val", Map.of("id", 1L, "name", method.name(), "args", arguments)));
            message = switch (encoding) {
                case JSON -> JsonTrees.write(tree, true);
                case CBOR -> CborWriter.write(tree);
                case BARE -> BareFrames.write(new Frame.ActionRequest(1, method.name(), arguments));
            };
        }

        @Override
        public String text(String text) {
            return text;
        }

        @Override
        public List<Room.Message> records(List<Room.Message> messages) {
            return messages;
        }
    }

    @Benchmark
    public Object decodeRequest(Messages messages) {
        return EnvoyCodec.decodeToEnvoy(messages.request);
    }

    @Benchmark
    public int encodeResponse(Messages messages) {
        messages.out.reset();
        EnvoyCodec.encode(messages.response, messages.out);
        return messages.out.size();
    }

    @Benchmark
    public Object dispatch(Call call) throws Exception {
        Frame.ActionRequest request = (Frame.ActionRequest) call.encoding.readFrame(call.message);
        Signature method = call.contract.find(request.name());
        return call.encoding.write(new Frame.ActionResponse(
                request.id(), method.writeResult(method.invoke(call, method.readArguments(request.args(), true)))));
    }
}
