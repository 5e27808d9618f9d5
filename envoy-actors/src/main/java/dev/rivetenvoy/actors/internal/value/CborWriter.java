package dev.rivetenvoy.actors.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rivetenvoy.protocol.BareWriter;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a tree as the CBOR that the official client reads. */
public final class CborWriter {
    private final BareWriter out;

    private CborWriter(BareWriter out) {
        this.out = out;
    }

    public static byte[] write(@Nullable Object tree) {
        BareWriter out = new BareWriter();
        new CborWriter(out).value(tree);
        return out.toByteArray();
    }

    private void value(@Nullable Object value) {
        if (value == null) {
            out.u8(0xF6);
        } else if (value instanceof String text) {
            bytes(3, text.getBytes(UTF_8));
        } else if (value instanceof Long number && number >= -(1L << 32) && number < 1L << 32) {
            head(number < 0 ? 1 : 0, number < 0 ? ~number : number);
        } else if (value instanceof Double || (value instanceof Long number && ValueTags.isSafe(number))) {
            // An integer of eight bytes would become a BigInt.
            out.u8(0xFB).i64(Long.reverseBytes(Double.doubleToLongBits(((Number) value).doubleValue())));
        } else if (value instanceof BigDecimal decimal) {
            value(decimal.toString());
        } else if (value instanceof Boolean flag) {
            out.u8(flag ? 0xF5 : 0xF4);
        } else if (value instanceof byte[] bytes) {
            head(6, 64);
            bytes(2, bytes);
        } else if (value instanceof Instant time) {
            // As text if it has more than milliseconds, so that a Java caller gets them too.
            boolean exact = time.getNano() % 1_000_000 == 0 && Math.abs(time.getEpochSecond()) < 1L << 40;
            head(6, exact ? 1 : 0);
            value(exact ? (Object) (time.toEpochMilli() / 1000.0) : time.toString());
        } else if (value instanceof Map<?, ?> map) {
            if (map instanceof JsMap) {
                head(6, 259);
            }
            head(5, map.size());
            map.forEach((key, item) -> {
                value(key);
                value(item);
            });
        } else {
            List<?> array = ValueTags.toArray(value);
            head(4, array.size());
            array.forEach(this::value);
        }
    }

    private void bytes(int major, byte[] bytes) {
        head(major, bytes.length);
        out.fixed(bytes);
    }

    private void head(int major, long argument) {
        int bytes = argument < 24 ? 0 : argument < 1 << 8 ? 1 : argument < 1 << 16 ? 2 : 4;
        out.u8(major << 5 | (bytes == 0 ? (int) argument : 24 + Integer.numberOfTrailingZeros(bytes)));
        for (int i = bytes - 1; i >= 0; i--) {
            out.u8((int) (argument >> (8 * i)) & 0xFF);
        }
    }
}
