package dev.rivetenvoy.actors.internal.value;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.rivetenvoy.actors.Undefined;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The official client's way to carry what JSON cannot: a pair such as {@code ["$BigInt", "5"]}. */
final class ValueTags {
    static final int MAX_DEPTH = 256;
    static final long MAX_SAFE_INTEGER = (1L << 53) - 1;

    /** Parsing takes time that grows with the square of the length. */
    static final int MAX_DIGITS = 4096;

    private static final List<Object> UNDEFINED = List.of("$Undefined", 0L);

    private ValueTags() {}

    /** A set's items. The client never takes them for a pair, whatever the first begins with. */
    private record Items(List<?> items) {}

    /** Returns what a freshly read tree stands for. Its lists and objects are changed in place. */
    @SuppressWarnings("unchecked") // The readers make collections that take any item.
    static @Nullable Object resolve(@Nullable Object tree) {
        if (tree instanceof List<?> array) {
            if (isPair(array)) {
                return resolvePair((String) requireNonNull(array.get(0)), array.get(1));
            }
            ((List<@Nullable Object>) array).replaceAll(ValueTags::resolve);
        } else if (tree instanceof Set<?> items) {
            return resolveSet(items);
        } else if (tree instanceof JsMap map) {
            JsMap resolved = new JsMap();
            map.forEach((key, item) -> resolved.put(resolve(key), resolve(item)));
            return resolved;
        } else if (tree instanceof Map<?, ?> fields) {
            ((Map<?, @Nullable Object>) fields).replaceAll((name, item) -> resolve(item));
        }
        return tree;
    }

    private static Set<?> resolveSet(Collection<?> items) {
        Set<@Nullable Object> set = new LinkedHashSet<>();
        items.forEach(item -> set.add(resolve(item)));
        return set;
    }

    private static Object resolvePair(String tag, @Nullable Object content) {
        if (tag.startsWith("$$")) {
            return new ArrayList<>(Arrays.asList(tag.substring(1), resolve(content)));
        }
        try {
            if (tag.equals("$Undefined")) {
                return Undefined.VALUE;
            } else if (tag.equals("$BigInt") && content instanceof String digits && digits.length() <= MAX_DIGITS) {
                return new BigInteger(digits);
            } else if ((tag.equals("$Uint8Array") || tag.equals("$ArrayBuffer")) && content instanceof String base64) {
                return Base64.getDecoder().decode(base64);
            } else if (tag.equals("$Set") && content instanceof List<?> items) {
                return resolveSet(items);
            }
        } catch (IllegalArgumentException malformed) {
            throw InvalidValueException.undecodable("a " + tag + " is malformed");
        }
        throw InvalidValueException.undecodable(
                "a pair that begins with $ is no known tag; a pair of your own needs one more $");
    }

    /** Returns the array that stands for a list, or for a value that an encoding has no form for. */
    static List<?> toArray(Object value) {
        if (value instanceof List<?> list) {
            return isPair(list) ? Arrays.asList("$" + list.get(0), list.get(1)) : list;
        } else if (value instanceof Set<?> set) {
            return List.of("$Set", new Items(new ArrayList<>(set)));
        } else if (value instanceof Items ofSet) {
            return ofSet.items();
        } else if (value instanceof byte[] bytes) {
            return List.of("$Uint8Array", Base64.getEncoder().encodeToString(bytes));
        }
        return value == Undefined.VALUE ? UNDEFINED : List.of("$BigInt", ((Number) value).toString());
    }

    /** JavaScript has one kind of number, so a whole one is an integer however it was encoded. */
    static Object number(double value) {
        long whole = (long) value;
        return isSafe(whole) && Double.compare((double) whole, value) == 0 ? (Object) whole : (Object) value;
    }

    /** Returns a decimal as JavaScript's number if that prints as the same digits, and otherwise as it is. */
    static Object number(BigDecimal value) {
        double near = value.doubleValue();
        return Double.isFinite(near) && new BigDecimal(NumberOutput.toString(near, true)).compareTo(value) == 0
                ? number(near)
                : value;
    }

    static boolean isBigInt(Number value) {
        return value instanceof BigInteger || (value instanceof Long whole && !isSafe(whole));
    }

    static boolean isSafe(long value) {
        return value >= -MAX_SAFE_INTEGER && value <= MAX_SAFE_INTEGER;
    }

    static int deeper(int depth) {
        if (depth >= MAX_DEPTH) {
            throw InvalidValueException.undecodable("it is nested more than " + MAX_DEPTH + " deep");
        }
        return depth + 1;
    }

    private static boolean isPair(List<?> array) {
        return array.size() == 2 && array.get(0) instanceof String first && first.startsWith("$");
    }
}
