package dev.rivetenvoy.actors.internal.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import dev.rivetenvoy.actors.Undefined;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads and writes trees as JSON. */
public final class JsonTrees {
    private static final JsonFactory JSON = new JsonFactory();

    private JsonTrees() {}

    /** With {@code tagged}, pairs that begin with $ are resolved. */
    public static @Nullable Object read(byte[] json, boolean tagged) {
        try (JsonParser parser = JSON.createParser(json)) {
            if (parser.nextToken() == null) {
                throw InvalidValueException.undecodable("it is empty");
            }
            Object tree = read(parser, tagged ? ValueTags::resolve : array -> array, 0);
            if (parser.nextToken() != null) {
                throw InvalidValueException.undecodable("text follows its end");
            }
            return tree;
        } catch (IOException malformed) {
            JsonLocation at = malformed instanceof JsonProcessingException syntax ? syntax.getLocation() : null;
            throw InvalidValueException.undecodable("it is not JSON"
                    + (at == null ? "" : ", at line " + at.getLineNr() + ", column " + at.getColumnNr()));
        }
    }

    /** Without {@code tagged} the JSON is plain and ASCII, as a header needs it. */
    public static byte[] write(@Nullable Object tree, boolean tagged) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);
        try (JsonGenerator out = JSON.createGenerator(bytes)) {
            if (!tagged) {
                out.setHighestNonEscapedChar(0x7E);
            }
            write(out, tree, tagged);
        } catch (IOException tooDeep) {
            throw new UncheckedIOException(tooDeep);
        }
        return bytes.toByteArray();
    }

    /** Reads the value that the parser is at. {@code arrays} says what each array stands for. */
    static @Nullable Object read(JsonParser in, Function<List<@Nullable Object>, @Nullable Object> arrays, int depth)
            throws IOException {
        return switch (in.currentToken()) {
            case START_ARRAY -> {
                List<@Nullable Object> items = new ArrayList<>();
                while (in.nextToken() != JsonToken.END_ARRAY) {
                    items.add(read(in, arrays, ValueTags.deeper(depth)));
                }
                yield arrays.apply(items);
            }
            case START_OBJECT -> {
                Map<String, @Nullable Object> fields = new LinkedHashMap<>();
                for (String name; (name = in.nextFieldName()) != null; ) {
                    in.nextToken();
                    fields.put(name, read(in, arrays, ValueTags.deeper(depth)));
                }
                yield fields;
            }
            case VALUE_STRING -> in.getText();
            case VALUE_NUMBER_INT ->
                in.getNumberType() == JsonParser.NumberType.BIG_INTEGER
                        ? (Object) in.getDoubleValue()
                        : (Object) in.getLongValue();
            // By its digits, so that the float 0.1 stays 0.1.
            case VALUE_NUMBER_FLOAT ->
                ValueTags.number(
                        in.getNumberValue() instanceof Float real
                                ? Double.parseDouble(real.toString())
                                : in.getDoubleValue());
            case VALUE_TRUE -> true;
            case VALUE_FALSE -> false;
            case VALUE_EMBEDDED_OBJECT -> in.getEmbeddedObject();
            default -> null;
        };
    }

    /** Untagged, this is also how a tree reaches Jackson's deserializers. */
    static void write(JsonGenerator out, @Nullable Object value, boolean tagged) throws IOException {
        if (value == null || (value == Undefined.VALUE && !tagged)) {
            out.writeNull();
        } else if (value instanceof String || value instanceof Instant) {
            out.writeString(value.toString());
        } else if (value instanceof Long number && (!tagged || ValueTags.isSafe(number))) {
            out.writeNumber(number);
        } else if (value instanceof Double number) {
            // As JSON.stringify does.
            if (Double.isFinite(number) || out instanceof TokenBuffer) {
                out.writeNumber(number);
            } else {
                out.writeNull();
            }
        } else if (value instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else if (value instanceof Map<?, ?> map) {
            out.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                out.writeFieldName(String.valueOf(entry.getKey()));
                write(out, entry.getValue(), tagged);
            }
            out.writeEndObject();
        } else if (value instanceof BigInteger number && !tagged) {
            out.writeNumber(number);
        } else if (value instanceof byte[] bytes && !tagged) {
            out.writeBinary(bytes);
        } else {
            out.writeStartArray();
            for (Object item : tagged ? ValueTags.toArray(value) : (Collection<?>) value) {
                write(out, item, tagged);
            }
            out.writeEndArray();
        }
    }
}
