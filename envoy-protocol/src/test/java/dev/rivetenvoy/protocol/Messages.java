package dev.rivetenvoy.protocol;

import java.lang.reflect.AnnotatedType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes random messages from the records' declarations, so a new type or field is covered without being listed. */
final class Messages {
    private static final Set<String> U32_FIELDS =
            Set.of("requestId", "pageNumbers", "sizePages", "firstPage", "firstPages", "number");
    private static final long[] EDGES = {
        0, 1, 127, 128, Short.MAX_VALUE + 1L, Integer.MAX_VALUE + 1L, -1, Long.MIN_VALUE, Long.MAX_VALUE
    };
    private static final int[] CODE_POINTS = {
        0, 'a', 'Z', ' ', '\n', 0x7f, 0x80, 0xe9, 0x7ff, 0x800, 0xfffd, 0xffff, 0x10000, 0x1f30d, 0x10ffff
    };

    final Set<Object> covered = new HashSet<>();
    private final Random random;

    Messages(long seed) {
        random = new Random(seed);
    }

    static byte[] encode(Object message) {
        BareWriter out = new BareWriter();
        if (message instanceof ToRivet up) {
            EnvoyCodec.encode(up, out);
        } else {
            EnvoyCodec.encode((ToEnvoy) message, out);
        }
        return out.toByteArray();
    }

    static Object decode(Class<?> direction, ByteBuffer bytes) {
        return direction == ToRivet.class ? EnvoyCodec.decodeToRivet(bytes) : EnvoyCodec.decodeToEnvoy(bytes);
    }

    <T> T next(Class<T> direction) {
        return direction.cast(value(direction, false));
    }

    private Object value(Type type, boolean u32) {
        if (type instanceof ParameterizedType generic) {
            int size = random.nextInt(4);
            if (generic.getRawType() == List.class) {
                return Stream.generate(() -> value(generic.getActualTypeArguments()[0], u32))
                        .limit(size)
                        .toList();
            }
            Map<String, String> map = new LinkedHashMap<>();
            IntStream.range(0, size).forEach(i -> map.put(text(), text()));
            return map;
        }
        Class<?> plain = (Class<?>) type;
        if (plain.isRecord()) {
            covered.add(plain);
            return newRecord(plain);
        } else if (plain.isEnum()) {
            Object constant = pick(plain.getEnumConstants());
            covered.add(constant);
            return constant;
        } else if (plain.isInterface()) {
            return value(pick(plain.getPermittedSubclasses()), false);
        }
        return switch (plain.getSimpleName()) {
            case "String" -> text();
            case "boolean", "Boolean" -> random.nextBoolean();
            case "int", "Integer" -> Integer.valueOf((int) number() & 0xffff);
            case "long", "Long" -> Long.valueOf(u32 ? number() & 0xffff_ffffL : number());
            case "Double" -> Double.valueOf(Double.longBitsToDouble(number()));
            case "byte[]" -> bytes();
            case "Object" ->
                random.nextInt(5) == 0
                        ? null
                        : value(pick(new Class<?>[] {Long.class, Double.class, String.class, byte[].class}), false);
            default -> throw new AssertionError(plain);
        };
    }

    private Object newRecord(Class<?> type) {
        RecordComponent[] fields = type.getRecordComponents();
        Object[] values = new Object[fields.length];
        for (int i = 0; i < fields.length; i++) {
            String name = fields[i].getName();
            boolean u32 = U32_FIELDS.contains(name)
                    || (name.equals("generation") && !SqliteRequest.class.isAssignableFrom(type));
            AnnotatedType declared = fields[i].getAnnotatedType();
            boolean absent = declared.isAnnotationPresent(Nullable.class) && random.nextInt(3) == 0;
            values[i] = absent ? null : value(fields[i].getGenericType(), u32);
        }
        try {
            return type.getConstructors()[0].newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(type.getName(), e);
        }
    }

    private long number() {
        return random.nextBoolean() ? random.nextLong() : EDGES[random.nextInt(EDGES.length)];
    }

    private int length() {
        return random.nextInt(20) == 0 ? 120 + random.nextInt(16) : random.nextInt(6);
    }

    private String text() {
        int[] points = random.ints(length(), 0, CODE_POINTS.length)
                .map(i -> CODE_POINTS[i])
                .toArray();
        return new String(points, 0, points.length);
    }

    private byte[] bytes() {
        byte[] bytes = new byte[length()];
        random.nextBytes(bytes);
        return bytes;
    }

    private <T> T pick(T[] choices) {
        return choices[random.nextInt(choices.length)];
    }
}
