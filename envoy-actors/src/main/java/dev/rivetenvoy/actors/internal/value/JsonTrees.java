package dev.rivetenvoy.actors.internal.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Reads and writes trees as JSON. */
public final class JsonTrees {
    /** A double holds every decimal of this many digits. */
    private static final int EXACT_DIGITS = 15;

    /** The message's size is bounded already, so its texts need no bound of their own. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxNumberLength(ValueTags.MAX_DIGITS)
                    .build())
            .build();

    /** A caller that is not JavaScript may write more digits than a double holds. They are kept for a BigDecimal. */
    private static final Trees.Dialect TEXT = new Trees.Dialect() {
        @Override
        public Object number(JsonParser in) throws IOException {
            if (in.hasToken(JsonToken.VALUE_NUMBER_INT) && in.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
                return in.getLongValue();
            }
            return in.getTextLength() <= EXACT_DIGITS
                    ? ValueTags.number(in.getDoubleValue())
                    : ValueTags.number(new BigDecimal(in.getText()));
        }
    };

    private JsonTrees() {}

    /** With {@code tagged}, pairs that begin with $ are resolved. */
    public static @Nullable Object read(byte[] json, boolean tagged) {
        try (JsonParser parser = JSON.createParser(json)) {
            if (parser.nextToken() == null) {
                throw InvalidValueException.undecodable("it is empty");
            }
            Object tree = Trees.read(parser, TEXT, 0);
            if (parser.nextToken() != null) {
                throw InvalidValueException.undecodable("text follows its end");
            }
            return tagged ? ValueTags.resolve(tree) : tree;
        } catch (IOException | NumberFormatException malformed) {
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
            Trees.write(out, tree, tagged);
        } catch (IOException tooDeep) {
            throw new UncheckedIOException(tooDeep);
        }
        return bytes.toByteArray();
    }
}
