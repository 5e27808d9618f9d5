package dev.rivetenvoy.actors.internal.wire;

import dev.rivetenvoy.actors.internal.value.CborReader;
import dev.rivetenvoy.actors.internal.value.CborWriter;
import dev.rivetenvoy.actors.internal.value.InvalidValueException;
import dev.rivetenvoy.actors.internal.value.JsonTrees;
import dev.rivetenvoy.client.http.WebSocketMessage;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a host reads and writes. Reading throws {@link InvalidValueException}. */
public enum Encoding {
    JSON,
    CBOR,
    BARE;

    public static Optional<Encoding> named(String name) {
        return switch (name) {
            case "json" -> Optional.of(JSON);
            case "cbor" -> Optional.of(CBOR);
            case "bare" -> Optional.of(BARE);
            default -> Optional.empty();
        };
    }

    public String contentType() {
        return this == JSON ? "application/json" : "application/octet-stream";
    }

    public List<?> readHttpArguments(byte[] body) {
        if (body.length == 0) {
            return List.of();
        }
        return Frame.arguments(
                this == BARE
                        ? BareFrames.readValue(body)
                        : object(parse(body), "the body").get("args"));
    }

    public byte[] httpResult(@Nullable Object output) {
        return this == BARE ? BareFrames.writeValue(output) : print(Collections.singletonMap("output", output));
    }

    public byte[] httpFailure(Frame.Failure failure) {
        return this == BARE ? BareFrames.writeHttpFailure(failure) : print(fields(failure));
    }

    public Frame readFrame(byte[] message) {
        if (this == BARE) {
            return BareFrames.readToHost(message);
        }
        Map<?, ?> body = object(object(parse(message), "the message").get("body"), "body");
        Map<?, ?> fields = object(body.get("val"), "body.val");
        if ("ActionRequest".equals(body.get("tag"))
                && fields.get("id") instanceof Number id
                && !(id instanceof Double)
                && fields.get("name") instanceof String name) {
            return new Frame.ActionRequest(id.longValue(), name, Frame.arguments(fields.get("args")));
        }
        if ("SubscriptionRequest".equals(body.get("tag"))
                && fields.get("eventName") instanceof String name
                && fields.get("subscribe") instanceof Boolean on) {
            return new Frame.Subscription(name, on);
        }
        throw InvalidValueException.undecodable("it is neither an ActionRequest nor a SubscriptionRequest");
    }

    public WebSocketMessage write(Frame frame) {
        if (this == BARE) {
            return WebSocketMessage.ofBytes(BareFrames.write(frame));
        }
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        String tag;
        if (frame instanceof Frame.ActionResponse response) {
            tag = "ActionResponse";
            fields.put("id", BigInteger.valueOf(response.id()));
            fields.put("output", response.output());
        } else if (frame instanceof Frame.Emitted event) {
            tag = "Event";
            fields.put("name", event.name());
            fields.put("args", event.args());
        } else if (frame instanceof Frame.Init init) {
            tag = "Init";
            fields.put("actorId", init.actorId());
            fields.put("connectionId", init.connectionId());
        } else {
            Frame.Failure failure = (Frame.Failure) frame;
            tag = "Error";
            fields.putAll(fields(failure));
            // The client drops an error that lacks this field.
            fields.put("actionId", failure.actionId() == null ? null : BigInteger.valueOf(failure.actionId()));
        }
        byte[] bytes = print(Map.of("body", Map.of("tag", tag, "val", fields)));
        return this == JSON ? WebSocketMessage.ofUtf8(bytes) : WebSocketMessage.ofBytes(bytes);
    }

    @Nullable
    Object parse(byte[] bytes) {
        // The client reads tags in CBOR, but does not write them.
        return this == JSON ? JsonTrees.read(bytes, true) : CborReader.read(ByteBuffer.wrap(bytes), false);
    }

    byte[] print(Object tree) {
        return this == JSON ? JsonTrees.write(tree, true) : CborWriter.write(tree);
    }

    private static Map<String, Object> fields(Frame.Failure failure) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("group", failure.group());
        fields.put("code", failure.code());
        fields.put("message", failure.message());
        if (failure.metadata() != null) {
            fields.put("metadata", failure.metadata());
        }
        return fields;
    }

    static Map<?, ?> object(@Nullable Object tree, String what) {
        if (tree instanceof Map<?, ?> map) {
            return map;
        }
        throw InvalidValueException.undecodable(what + " must be an object");
    }
}
