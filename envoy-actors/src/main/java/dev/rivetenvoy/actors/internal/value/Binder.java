package dev.rivetenvoy.actors.internal.value;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.exc.InvalidTypeIdException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import dev.rivetenvoy.actors.Undefined;
import dev.rivetenvoy.actors.UserError;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns Java values into trees and back, through Jackson. Thread-safe. */
public final class Binder {
    /** The first item of an array that stands for something else, on its way through Jackson. */
    private enum Mark {
        SET,
        MAP
    }

    private interface Writing<T> {
        void write(T value, JsonGenerator out, SerializerProvider provider) throws IOException;
    }

    private final JsonMapper mapper;

    public Binder(@Nullable Consumer<JsonMapper.Builder> application) {
        SimpleModule module =
                new SimpleModule("javascript").addSerializer(BigDecimal.class, ToStringSerializer.instance);
        for (Class<?> asItIs : List.of(Instant.class, BigInteger.class, Undefined.class)) {
            add(module, asItIs, (value, out, provider) -> out.writeEmbeddedObject(value));
        }
        add(module, Date.class, (date, out, provider) -> out.writeEmbeddedObject(date.toInstant()));
        add(module, UUID.class, (id, out, provider) -> out.writeString(id.toString()));
        add(module, Set.class, (set, out, provider) -> marked(Mark.SET, (Set<?>) set, out, provider));
        add(
                module,
                JsMap.class,
                (map, out, provider) -> marked(
                        Mark.MAP,
                        map.entrySet().stream()
                                .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
                                .toList(),
                        out,
                        provider));
        mapper = Mappers.create(module, application);
    }

    public JsonMapper mapper() {
        return mapper;
    }

    /** Returns a copy that later changes to the value do not reach, apart from those to a byte array. */
    public @Nullable Object toTree(@Nullable Object value, JavaType type) {
        if (isScalar(value)) {
            return value;
        } else if (value instanceof Integer number) {
            return number.longValue();
        } else if (value instanceof Object[] items
                && type.hasRawClass(Object[].class)
                && Arrays.stream(items).allMatch(Binder::isScalar)) {
            return Arrays.asList(items.clone());
        }
        try (TokenBuffer buffer = new TokenBuffer(null, false)) {

            Mappers.writer(mapper, type, requireNonNull(value)).writeValue(buffer, value);
            return JsonTrees.read(buffer.asParserOnFirstToken(), Binder::unmarked, 0);
        } catch (IOException | InvalidValueException unfit) {
            throw new IllegalArgumentException(
                    "A " + requireNonNull(value).getClass().getName() + " cannot be sent: " + unfit.getMessage(),
                    unfit);
        }
    }

    public @Nullable Object toTree(@Nullable Object value) {
        return toTree(value, mapper.constructType(Object.class));
    }

    /**
     * Returns the tree as the type. Unless {@code exact}, fields that the type lacks are ignored.
     *
     * @param what names the value in the error
     */
    public @Nullable Object fromTree(@Nullable Object tree, JavaType type, boolean exact, String what) {
        Class<?> raw = type.getRawClass();
        if (raw == Object.class
                || (tree != null
                        && isScalar(tree)
                        && (raw == tree.getClass() || (raw == long.class && tree instanceof Long)))) {
            return tree;
        }
        // Through Jackson, untyped items would lose what JSON has no form for.
        boolean untyped = type.isContainerType() && type.getContentType().isJavaLangObject();
        if (untyped && tree instanceof List<?> items && (raw == List.class || raw == Object[].class)) {
            return raw == List.class ? items : items.toArray();
        }
        if (untyped
                && raw == Map.class
                && type.getKeyType().hasRawClass(String.class)
                && tree instanceof Map<?, ?>
                && !(tree instanceof JsMap)) {
            return tree;
        }
        try (TokenBuffer buffer = new TokenBuffer(mapper, false)) {
            JsonTrees.write(buffer, tree, false);
            ObjectReader reader = mapper.readerFor(type);
            return (exact ? reader : reader.without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES))
                    .readValue(buffer.asParser());
        } catch (IOException unfit) {
            if (unfit.getCause() instanceof UserError refusal) {
                throw refusal;
            }
            throw InvalidValueException.unfit(what + Mappers.place(unfit) + " " + why(unfit));
        }
    }

    private static String why(IOException unfit) {
        if (unfit instanceof UnrecognizedPropertyException) {
            return "is not a known field";
        } else if (unfit instanceof InvalidTypeIdException) {
            return "names no known kind";
        } else if (unfit instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null) {
            return "must be " + describe(mismatch.getTargetType());
        }
        boolean overflow = unfit instanceof com.fasterxml.jackson.core.exc.InputCoercionException
                || unfit.getCause() instanceof com.fasterxml.jackson.core.exc.InputCoercionException;
        return overflow ? "is out of range" : "is not valid";
    }

    private static String describe(Class<?> declared) {
        Class<?> type = MethodType.methodType(declared).wrap().returnType();
        if (type.isEnum()) {
            return "one of " + Arrays.toString(type.getEnumConstants());
        } else if (Number.class.isAssignableFrom(type)) {
            return type == Double.class || type == Float.class || type == BigDecimal.class
                    ? "a number"
                    : "a whole number that fits " + type.getSimpleName();
        } else if (type == String.class || type == Boolean.class || type == UUID.class || type == Character.class) {
            return "a " + type.getSimpleName().toLowerCase(Locale.ROOT);
        } else if (type.getPackageName().equals("java.time")) {
            return "an ISO 8601 " + type.getSimpleName();
        }
        return type == byte[].class
                ? "bytes"
                : type.isArray() || Collection.class.isAssignableFrom(type) ? "an array" : "an object";
    }

    private static boolean isScalar(@Nullable Object value) {
        return value == null
                || value instanceof String
                || value instanceof Long
                || value instanceof Boolean
                || value instanceof Double;
    }

    private static @Nullable Object unmarked(List<@Nullable Object> array) {
        if (array.isEmpty() || !(array.get(0) instanceof Mark mark)) {
            return array;
        }
        if (mark == Mark.SET) {
            return new LinkedHashSet<>(array.subList(1, array.size()));
        }
        JsMap map = new JsMap();
        for (int i = 1; i < array.size(); i += 2) {
            map.put(array.get(i), array.get(i + 1));
        }
        return map;
    }

    private static void marked(Mark mark, Collection<?> items, JsonGenerator out, SerializerProvider provider)
            throws IOException {
        out.writeStartArray();
        out.writeEmbeddedObject(mark);
        for (Object item : items) {
            provider.defaultSerializeValue(item, out);
        }
        out.writeEndArray();
    }

    private static <T> void add(SimpleModule module, Class<? extends T> type, Writing<T> writing) {
        module.addSerializer(type, new JsonSerializer<T>() {
            @Override
            public void serialize(T value, JsonGenerator out, SerializerProvider provider) throws IOException {
                writing.write(value, out, provider);
            }
        });
    }
}
