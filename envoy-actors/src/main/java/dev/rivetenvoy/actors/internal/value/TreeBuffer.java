package dev.rivetenvoy.actors.internal.value;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.ObjectCodec;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects what Jackson writes as a tree for JavaScript, which tells a set from an array and a map from an object. */
final class TreeBuffer extends TokenBuffer implements Trees.Dialect {
    /** The first item of an array that stands for something else. */
    private enum Mark {
        SET,
        MAP
    }

    TreeBuffer(ObjectCodec mapper) {
        super(mapper, false);
    }

    @Nullable
    Object tree() throws IOException {
        return Trees.read(asParserOnFirstToken(), this, 0);
    }

    /** Marking a set here leaves it to Jackson's own serializer, which knows the declared type of its items. */
    @Override
    public void writeStartArray(Object source, int size) throws IOException {
        super.writeStartArray(source, size);
        if (source instanceof Set<?> || source instanceof JsMap) {
            writeEmbeddedObject(source instanceof JsMap ? Mark.MAP : Mark.SET);
        }
    }

    @Override
    public Object array(List<@Nullable Object> items) {
        if (items.isEmpty() || !(items.get(0) instanceof Mark mark)) {
            return items;
        }
        if (mark == Mark.SET) {
            return new LinkedHashSet<>(items.subList(1, items.size()));
        }
        JsMap map = new JsMap();
        for (int i = 1; i < items.size(); i += 2) {
            map.put(items.get(i), items.get(i + 1));
        }
        return map;
    }

    @Override
    public Object number(JsonParser in) throws IOException {
        Object number = Trees.Dialect.super.number(in);
        if (number instanceof Float real) {
            // By its digits, so that the float 0.1 stays 0.1, unless those would round to another float.
            double digits = Double.parseDouble(real.toString());
            return ValueTags.number((float) digits == real ? digits : real.doubleValue());
        } else if (number instanceof BigDecimal decimal) {
            Object plain = ValueTags.number(decimal);
            if (plain instanceof BigDecimal) {
                throw new IOException("it holds a number with more digits than JavaScript keeps; send that as text");
            }
            return plain;
        }
        return number instanceof Double real ? ValueTags.number(real) : number;
    }
}
