package dev.rivetenvoy.actors.internal.value;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.rivetenvoy.actors.Undefined;
import dev.rivetenvoy.client.spi.value.Texts;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Moves trees, which are plain maps, lists and scalars, out of Jackson's parsers and into its generators. */
final class Trees {
    /** What a source's numbers and arrays stand for. By default they are kept as they are. */
    interface Dialect {
        default Object number(JsonParser in) throws IOException {
            Number number = in.getNumberValueExact();
            return number instanceof Integer || number instanceof Short ? (Object) number.longValue() : number;
        }

        default Object array(List<@Nullable Object> items) {
            return items;
        }

        default int deeper(int depth) {
            return ValueTags.deeper(depth);
        }
    }

    /** A part of a tree that Jackson must hand over untouched. */
    record Verbatim(Object tree) {}

    /** Stored values are bounded in depth by Jackson, equally when written and when read. */
    static final Dialect STORED = new Dialect() {
        @Override
        public int deeper(int depth) {
            return depth;
        }
    };

    private Trees() {}

    /** Reads the value that the parser is at. */
    static @Nullable Object read(JsonParser in, Dialect dialect, int depth) throws IOException {
        return switch (in.currentToken()) {
            case START_ARRAY -> {
                List<@Nullable Object> items = new ArrayList<>();
                while (in.nextToken() != JsonToken.END_ARRAY) {
                    items.add(read(in, dialect, dialect.deeper(depth)));
                }
                yield dialect.array(items);
            }
            case START_OBJECT -> {
                in.nextToken();
                yield readFields(in, dialect, depth);
            }
            case VALUE_STRING -> in.getText();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> dialect.number(in);
            case VALUE_TRUE -> true;
            case VALUE_FALSE -> false;
            case VALUE_EMBEDDED_OBJECT -> in.getEmbeddedObject();
            default -> null;
        };
    }

    /** Reads the rest of an object, from the field that the parser is at. */
    static Map<String, @Nullable Object> readFields(JsonParser in, Dialect dialect, int depth) throws IOException {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (; in.hasToken(JsonToken.FIELD_NAME); in.nextToken()) {
            String name = in.currentName();
            in.nextToken();
            fields.put(name, read(in, dialect, dialect.deeper(depth)));
        }
        return fields;
    }

    /** With {@code tagged}, what JSON has no form for is written as the official client's tags. */
    static void write(JsonGenerator out, @Nullable Object value, boolean tagged) throws IOException {
        if (value == null || (value == Undefined.VALUE && !tagged)) {
            out.writeNull();
        } else if (value instanceof String || value instanceof Instant) {
            out.writeString(value.toString());
        } else if (value instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else if (value instanceof Number number && !(tagged && ValueTags.isBigInt(number))) {
            writeNumber(out, number);
        } else if (value instanceof Map<?, ?> map) {
            writeObject(out, map, tagged);
        } else if (value instanceof byte[] bytes && !tagged) {
            out.writeBinary(bytes);
        } else if (value instanceof Verbatim verbatim) {
            out.writeEmbeddedObject(verbatim.tree());
        } else {
            out.writeStartArray();
            for (Object item : tagged ? ValueTags.toArray(value) : (Collection<?>) value) {
                write(out, item, tagged);
            }
            out.writeEndArray();
        }
    }

    /** Returns whether any text in the tree has half of a surrogate pair, which UTF-8 cannot hold. */
    static boolean hasBrokenText(@Nullable Object tree) {
        if (tree instanceof String text) {
            return Texts.isBroken(text);
        } else if (tree instanceof Number || tree instanceof Boolean) {
            // Asked first because a failed test for an interface is slow.
            return false;
        } else if (tree instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                if (hasBrokenText(entry.getKey()) || hasBrokenText(entry.getValue())) {
                    return true;
                }
            }
        } else if (tree instanceof Collection<?> items) {
            for (Object item : items) {
                if (hasBrokenText(item)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static void writeObject(JsonGenerator out, Map<?, ?> map, boolean tagged) throws IOException {
        if (map instanceof JsMap keyed && !tagged && !keyed.fitsAnObject()) {
            throw new IOException("A Map has keys that are not distinct texts, numbers or dates");
        }
        out.writeStartObject();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            // In JavaScript a field that is undefined counts as left out.
            if (tagged || entry.getValue() != Undefined.VALUE) {
                out.writeFieldName(String.valueOf(entry.getKey()));
                write(out, entry.getValue(), tagged);
            }
        }
        out.writeEndObject();
    }

    /** An integer takes its narrowest type, so that a {@code JsonNode} is the same as one parsed from text. */
    private static void writeNumber(JsonGenerator out, Number number) throws IOException {
        if (number instanceof Double real) {
            // JSON text has no NaN or infinity, and JSON.stringify writes null for them.
            if (Double.isFinite(real) || out.canWriteBinaryNatively()) {
                out.writeNumber(real);
            } else {
                out.writeNull();
            }
        } else if (number instanceof Float real) {
            out.writeNumber(real);
        } else if (number instanceof BigDecimal decimal) {
            out.writeNumber(decimal);
        } else if (number instanceof BigInteger big && big.bitLength() >= Long.SIZE) {
            out.writeNumber(big);
        } else if (number.longValue() == number.intValue()) {
            out.writeNumber(number.intValue());
        } else {
            out.writeNumber(number.longValue());
        }
    }
}
