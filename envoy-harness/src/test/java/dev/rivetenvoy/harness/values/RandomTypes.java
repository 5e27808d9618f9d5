package dev.rivetenvoy.harness.values;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes random nested types as Java source, and values of them both as Java and as JavaScript. The JavaScript follows
 * the table in {@code docs/values.md}, and owes nothing to the library.
 */
final class RandomTypes {
    /** The JavaScript calls {@code date}, {@code set} and {@code big}, whose forms depend on the encoding. */
    record Value(String java, String js) {}

    record Type(String java, Supplier<Value> values) {
        Value next() {
            return values.get();
        }
    }

    /** Nested declarations for the interface that uses the types. */
    final StringBuilder declarations = new StringBuilder("""
            enum Suit { HEARTS, SPADES }
            record Page<T>(List<T> items) { public boolean isEmpty() { return items.isEmpty(); } }
            sealed interface Either<A, B> {}
            record Left<A, B>(A left) implements Either<A, B> {}
            record Right<A, B>(B right) implements Either<A, B> {}
            """);

    private final Random random;
    private final List<Type> keys = new ArrayList<>();
    private final List<Type> scalars = new ArrayList<>();
    private int names;

    RandomTypes(long seed) {
        random = new Random(seed);
        keys.addAll(List.of(
                text("String", "%s", "", "$AAPL", "$MSFT", "$$", "$Set", "null", " 1 ", "\\u00e9\\ud83d\\ude00\\n"),
                text("Character", "%s.charAt(0)", "a", " ", "$", "\\u00e9"),
                text("Suit", "Suit.valueOf(%s)", "HEARTS", "SPADES"),
                text("UUID", "UUID.fromString(%s)", "00000000-0000-0001-ffff-ffffffffffff"),
                text("BigDecimal", "new BigDecimal(%s)", "0.10", "1E+3", "-12345678901234567890.123456789"),
                text("Year", "Year.of(Integer.parseInt(%s))", "2027", "12027", "-5"),
                parsed("YearMonth", "2027-01", "-0005-12"),
                parsed("MonthDay", "--02-29"),
                parsed("LocalDate", "2027-03-28", "+999999999-12-31", "0001-01-01"),
                parsed("LocalTime", "00:00:01", "23:59:59.999999999"),
                parsed("LocalDateTime", "2027-03-28T02:30:01", "1500-01-01T00:00:00.000000001"),
                parsed("OffsetDateTime", "2027-01-01T00:00:01+05:45", "2027-01-01T00:00:01Z"),
                parsed("ZonedDateTime", "2027-10-31T02:30:01+01:00[Europe/Berlin]", "2027-01-01T00:00:01Z[UTC]"),
                parsed("Duration", "PT0S", "PT-0.5S", "PT1000H0.000000001S"),
                parsed("Period", "P1Y-2M3D"),
                text("ZoneId", "ZoneId.of(%s)", "Asia/Kolkata", "Z", "UTC"),
                scalar("Integer", "(%s)", "%s", "0", "-1", "2147483647", "-2147483648")));
        scalars.addAll(keys);
        scalars.addAll(List.of(
                keys.get(0),
                scalar("Boolean", "%s", "%s", "true", "false"),
                scalar("Byte", "(byte) %s", "%s", "-128", "127"),
                scalar("Short", "(short) %s", "%s", "-32768", "1"),
                scalar("Long", "%sL", "%s", "0", "4294967296", "-4294967297", "9007199254740991"),
                scalar("Long", "%sL", "big(%sn)", "9007199254740993", "-9223372036854775808"),
                scalar("Float", "%sf", "%s", "0.1", "2", "3.4028235e38"),
                scalar("Double", "%sd", "%s", "0.30000000000000004", "3", "1e20", "1152921504606847000", "5e-324"),
                scalar("BigInteger", "new BigInteger(\"%s\")", "%sn", "0", "-5", "18446744073709551617"),
                scalar(
                        "Instant",
                        "Instant.parse(\"%s\")",
                        "date(\"%s\")",
                        "2027-01-02T03:04:05.678Z",
                        "1969-12-31T23:59:59.999Z")));
    }

    Type type(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(10)) {
            case 0 -> pick(scalars);
            case 1 -> list(type(depth - 1));
            case 2, 3 -> set(type(depth - 1));
            case 4 -> map(pick(keys), type(depth - 1));
            case 5 -> optional(type(depth - 1));
            case 6 -> wrap("Page", list(type(depth - 1)));
            case 7 -> either(type(depth - 1), type(depth - 1));
            case 8 -> record(depth, "", name -> "");
            default -> sealed(depth);
        };
    }

    private Type list(Type item) {
        return new Type("List<" + item.java + ">", () -> listOf(item, some(item)));
    }

    private Type set(Type item) {
        return new Type("Set<" + item.java + ">", () -> {
            Value items = listOf(item, distinct(item));
            return new Value("new LinkedHashSet<" + item.java + ">(" + items.java + ")", "set(" + items.js + ")");
        });
    }

    private Type map(Type key, Type item) {
        String arguments = "<" + key.java + ", " + item.java + ">";
        return new Type("Map" + arguments, () -> {
            List<Value> entries = distinct(key).stream()
                    .map(name -> {
                        Value value = item.next();
                        return new Value(name.java + ", " + value.java, "[" + name.js + "]: " + value.js);
                    })
                    .toList();
            return join(entries, "Map." + arguments + "of(", ")", "{", "}");
        });
    }

    private Type optional(Type item) {
        String of = "Optional.<" + item.java + ">";
        return item.java.startsWith("Optional")
                ? item
                : new Type(
                        "Optional<" + item.java + ">",
                        () -> random.nextInt(3) == 0
                                ? new Value(of + "empty()", "null")
                                : join(List.of(item.next()), of + "of(", ")", "", ""));
    }

    private Type wrap(String name, Type items) {
        String type = name + items.java.substring("List".length());
        return new Type(type, () -> join(List.of(items.next()), "new " + type + "(", ")", "{items: ", "}"));
    }

    private Type either(Type left, Type right) {
        String arguments = "<" + left.java + ", " + right.java + ">";
        return new Type(
                "Either" + arguments,
                () -> random.nextBoolean()
                        ? join(List.of(left.next()), "new Left" + arguments + "(", ")", "{type: 'Left', left: ", "}")
                        : join(
                                List.of(right.next()),
                                "new Right" + arguments + "(",
                                ")",
                                "{right: ",
                                ", type: 'Right'}"));
    }

    /** Half are tagged by the library, and half by Jackson's annotations. */
    private Type sealed(int depth) {
        String name = "S" + names++;
        boolean annotated = random.nextBoolean();
        List<Type> kinds = Stream.generate(() -> record(
                        depth, " implements " + name, kind -> (annotated ? "kind" : "type") + ": '" + kind + "', "))
                .limit(2)
                .toList();
        declarations.append(annotated ? "@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = \"kind\") " : "");
        declarations.append("sealed interface " + name + " {}\n");
        return new Type(name, () -> pick(kinds).next());
    }

    /** Each record has helpers that Jackson would take for fields, one of them named like a component. */
    private Type record(int depth, String parent, Function<String, String> tag) {
        String name = "R" + names++;
        List<Type> fields =
                Stream.generate(() -> type(depth - 1)).limit(random.nextInt(4)).toList();
        boolean nullable = !fields.isEmpty() && !fields.get(0).java.startsWith("Optional") && random.nextBoolean();
        declarations.append(IntStream.range(0, fields.size())
                .mapToObj(i -> (nullable && i == 0 ? "@Nullable " : "") + fields.get(i).java + " f" + i)
                .collect(joining(
                        ", ",
                        "record " + name + "(",
                        ")" + parent
                                + " { public int getF0() { return 7; } public boolean isOdd() { return true; } }\n")));
        return new Type(name, () -> {
            List<Value> values = new ArrayList<>();
            for (int i = 0; i < fields.size(); i++) {
                Value value = nullable && i == 0 && random.nextBoolean()
                        ? new Value("null", "null")
                        : fields.get(i).next();
                values.add(new Value(value.java, "f" + i + ": " + value.js));
            }
            return join(values, "new " + name + "(", ")", "{" + tag.apply(name), "}");
        });
    }

    /** Two is the length of the official client's tags, so it comes up most. */
    private List<Value> some(Type item) {
        return Stream.generate(item::next)
                .limit(pick(List.of(0, 1, 2, 2, 2, 3)))
                .toList();
    }

    /** Sorted, so that equal values have the same source. */
    private List<Value> distinct(Type item) {
        TreeMap<String, Value> bySource = new TreeMap<>();
        some(item).forEach(value -> bySource.put(value.java, value));
        return List.copyOf(bySource.values());
    }

    private static Value listOf(Type item, List<Value> values) {
        return join(values, "List.<" + item.java + ">of(", ")", "[", "]");
    }

    private static Value join(List<Value> parts, String javaStart, String javaEnd, String jsStart, String jsEnd) {
        return new Value(
                parts.stream().map(Value::java).collect(joining(", ", javaStart, javaEnd)),
                parts.stream().map(Value::js).collect(joining(", ", jsStart, jsEnd)));
    }

    private Type parsed(String type, String... texts) {
        return text(type, type + ".parse(%s)", texts);
    }

    private Type text(String type, String java, String... texts) {
        return scalar(type, java.formatted("\"%s\""), "\"%s\"", texts);
    }

    private Type scalar(String type, String java, String js, String... literals) {
        return new Type(type, () -> {
            String literal = pick(Arrays.asList(literals));
            return new Value(java.formatted(literal), js.formatted(literal));
        });
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
