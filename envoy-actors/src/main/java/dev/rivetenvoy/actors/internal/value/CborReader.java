package dev.rivetenvoy.actors.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rivetenvoy.actors.Undefined;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CodingErrorAction;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a tree from the official client's CBOR. Jackson's parser hides an integer's width, which here tells a BigInt, and takes no map keys but text. */
public final class CborReader {
    private static final int INDEFINITE = 31;
    private static final int BREAK = 0xFF;

    private final ByteBuffer in;

    private CborReader(ByteBuffer in) {
        this.in = in;
    }

    /** Reads all that remains of a heap buffer. With {@code tagged}, pairs that begin with $ are resolved. */
    public static @Nullable Object read(ByteBuffer in, boolean tagged) {
        try {
            Object value = new CborReader(in).value(0);
            if (in.hasRemaining()) {
                throw InvalidValueException.undecodable("bytes follow its end");
            }
            return tagged ? ValueTags.resolve(value) : value;
        } catch (BufferUnderflowException cutShort) {
            throw InvalidValueException.undecodable("it is cut short");
        }
    }

    private @Nullable Object value(int depth) {
        int first = in.get() & 0xFF;
        int info = first & 0x1F;
        return switch (first >> 5) {
            case 0 -> info == 27 ? unsigned(in.getLong()) : (Object) argument(info);
            case 1 -> info == 27 ? unsigned(in.getLong()).not() : (Object) ~argument(info);
            case 2 -> bytes(length(info));
            case 3 -> text(length(info));
            case 4 -> array(info, depth);
            case 5 -> entries(new LinkedHashMap<>(), info, depth);
            case 6 -> withTag(argument(info), ValueTags.deeper(depth));
            default -> simple(info);
        };
    }

    private List<@Nullable Object> array(int info, int depth) {
        int count = info == INDEFINITE ? -1 : length(info);
        List<@Nullable Object> items = new ArrayList<>(Math.max(0, Math.min(count, 64)));
        while (hasMore(items.size(), count)) {
            items.add(value(ValueTags.deeper(depth)));
        }
        return items;
    }

    private Map<@Nullable Object, @Nullable Object> entries(
            Map<@Nullable Object, @Nullable Object> map, int info, int depth) {
        int count = info == INDEFINITE ? -1 : length(info);
        for (int read = 0; hasMore(read, count); read++) {
            Object key = value(ValueTags.deeper(depth));
            if (!(key instanceof String) && !(map instanceof JsMap)) {
                throw InvalidValueException.undecodable("an object has a key that is not text");
            }
            map.put(key, value(depth + 1));
        }
        return map;
    }

    private Object withTag(long tag, int depth) {
        int major = (peek() & 0xFF) >> 5;
        if (tag == 259 && major == 5) {
            return entries(new JsMap(), in.get() & 0x1F, depth);
        } else if (tag == 258 && major == 4) {
            return new LinkedHashSet<>(array(in.get() & 0x1F, depth));
        }
        Object content = value(depth);
        try {
            if (tag == 0 && content instanceof String time) {
                return Instant.parse(time);
            } else if (tag == 1 && content instanceof Number seconds && Math.abs(seconds.doubleValue()) < 1e13) {
                return Instant.ofEpochMilli(Math.round(seconds.doubleValue() * 1000));
            } else if ((tag == 2 || tag == 3)
                    && content instanceof byte[] magnitude
                    && magnitude.length <= ValueTags.MAX_DIGITS / 2) {
                return tag == 2 ? new BigInteger(1, magnitude) : new BigInteger(1, magnitude).not();
            } else if (tag == 64 && content instanceof byte[] bytes) {
                return bytes;
            }
        } catch (DateTimeException malformed) {
            throw InvalidValueException.undecodable("a date is malformed");
        }
        throw InvalidValueException.undecodable(
                "it holds an invalid date, or a kind of value that is not supported (CBOR tag " + tag + ")");
    }

    private @Nullable Object simple(int info) {
        return switch (info) {
            case 20 -> false;
            case 21 -> true;
            case 22 -> null;
            case 23 -> Undefined.VALUE;
            case 25 -> ValueTags.number(half(in.getShort()));
            case 26 -> ValueTags.number(in.getFloat());
            case 27 -> ValueTags.number(in.getDouble());
            default -> throw InvalidValueException.undecodable("it is not CBOR");
        };
    }

    private boolean hasMore(int read, int count) {
        if (count >= 0) {
            return read < count;
        }
        return (peek() & 0xFF) != BREAK || (in.get() & 0xFF) != BREAK;
    }

    private byte peek() {
        if (!in.hasRemaining()) {
            throw new BufferUnderflowException();
        }
        return in.get(in.position());
    }

    private long argument(int info) {
        return switch (info) {
            case 24 -> in.get() & 0xFF;
            case 25 -> in.getShort() & 0xFFFF;
            case 26 -> Integer.toUnsignedLong(in.getInt());
            case 27 -> in.getLong();
            case 28, 29, 30, INDEFINITE ->
                throw InvalidValueException.undecodable("it is not CBOR that the official client writes");
            default -> info;
        };
    }

    /** Every item takes a byte at least, so a count is checked before anything is allocated. */
    private int length(int info) {
        long length = argument(info);
        if (length < 0 || length > in.remaining()) {
            throw new BufferUnderflowException();
        }
        return (int) length;
    }

    private byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }

    @SuppressWarnings("ByteBufferBackingArray") // The buffer wraps a message's array.
    private String text(int length) {
        String text = new String(in.array(), in.arrayOffset() + in.position(), length, UTF_8);
        if (text.indexOf('\uFFFD') >= 0) {
            text = marked(in.slice(in.position(), length));
        }
        in.position(in.position() + length);
        return text;
    }

    /**
     * Malformed UTF-8 is how the client sends half of a surrogate pair. It is read as such a half, so that only the call
     * that holds it is refused, by the argument's name, and not the whole connection.
     */
    private static String marked(ByteBuffer utf8) {
        try {
            return UTF_8.newDecoder()
                    .onMalformedInput(CodingErrorAction.REPLACE)
                    .replaceWith("\uD800")
                    .decode(utf8)
                    .toString();
        } catch (CharacterCodingException impossible) {
            throw new AssertionError(impossible);
        }
    }

    private static BigInteger unsigned(long bits) {
        return new BigInteger(Long.toUnsignedString(bits));
    }

    private static double half(short bits) {
        int exponent = bits >> 10 & 0x1F;
        int fraction = bits & 0x3FF;
        double magnitude = exponent == 0x1F
                ? (fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
                : exponent == 0 ? Math.scalb((double) fraction, -24) : Math.scalb(fraction + 1024.0, exponent - 25);
        return bits < 0 ? -magnitude : magnitude;
    }
}
