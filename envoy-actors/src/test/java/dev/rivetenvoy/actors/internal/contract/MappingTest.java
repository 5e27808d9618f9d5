package dev.rivetenvoy.actors.internal.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.node.DecimalNode;
import dev.rivetenvoy.actors.Undefined;
import dev.rivetenvoy.actors.internal.value.Binder;
import dev.rivetenvoy.actors.internal.value.CborReader;
import dev.rivetenvoy.actors.internal.value.CborWriter;
import dev.rivetenvoy.actors.internal.value.InvalidValueException;
import dev.rivetenvoy.actors.internal.value.JsonTrees;
import dev.rivetenvoy.actors.typescript.TypeScript;
import java.io.IOException;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.Date;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** A value comes back equal from both encodings and from storage, or is refused. */
// The types are awkward on purpose, and only reflection uses their members.
@SuppressWarnings({"UnusedMethod", "EffectivelyPrivate", "DoNotCallSuggester", "JavaUtilDate", "NullableOptional"})
class MappingTest {
    private final Contracts contracts = new Contracts(null);
    private final Binder binder = contracts.binder();

    private JavaType type(Type type) {
        return binder.mapper().constructType(type);
    }

    private void comesBack(Object value) {
        comesBack(value, value.getClass());
    }

    private <T> void comesBack(T value, TypeReference<T> declared) {
        comesBack(value, declared.getType());
    }

    private void comesBack(Object value, Type declared) {
        JavaType type = type(declared);
        TypeRules.checkTravels(binder.mapper(), type, "It");
        Object tree = binder.toTree(value, type);
        assertThat(binder.fromTree(CborReader.read(ByteBuffer.wrap(CborWriter.write(tree)), true), type, true, "It"))
                .isEqualTo(value);
        if (!Binder.isUntyped(type)) {
            assertThat(fromJson(new String(JsonTrees.write(tree, true), UTF_8), declared))
                    .isEqualTo(value);
        }
        StoredForm form = contracts.storage().argumentForm(type);
        byte[] bytes = form.encode(value);
        StoredForm.Decoded stored = form.decode(bytes, 0, bytes.length, "It");
        assertThat(stored.value()).isEqualTo(value);
        assertThat(stored.leftovers()).isEmpty();
    }

    private Object fromJson(String json, Type type) {
        return binder.fromTree(JsonTrees.read(json.replace('\'', '"').getBytes(UTF_8), true), type(type), true, "It");
    }

    private String json(Object value, Type type) {
        return new String(JsonTrees.write(binder.toTree(value, type(type)), true), UTF_8).replace('"', '\'');
    }

    @Test
    void everyKindOfValueThatFormat1HeldComesBack() {
        Format1Values.all().stream()
                .filter(each -> each.type() != Object.class)
                .forEach(each -> comesBack(each.value(), each.type()));
    }

    @Test
    void aRecordIsItsComponents() {
        record Price(long cents, List<String> lines, boolean isOpen, String eTag) {
            public long getCents() {
                return cents % 100;
            }

            public List<String> getItems() {
                return lines;
            }

            public boolean isEmpty() {
                throw new IllegalStateException();
            }
        }
        Price price = new Price(1250, List.of("tea"), true, "e");
        comesBack(price);
        assertThat(json(price, Price.class)).isEqualTo("{'cents':1250,'lines':['tea'],'isOpen':true,'eTag':'e'}");
    }

    @Test
    void extremeScalarsComeBack() {
        List.of(
                        Instant.MAX,
                        Instant.MIN,
                        Instant.ofEpochMilli(-1),
                        OffsetDateTime.MAX,
                        LocalDateTime.MIN,
                        new Date(Long.MIN_VALUE),
                        new Date(-20_000_000_000_001L),
                        Float.MIN_VALUE,
                        Float.MAX_VALUE,
                        Float.intBitsToFloat(0x15AE43FD),
                        Double.MAX_VALUE,
                        Double.parseDouble("2e23"),
                        0x1p60,
                        new BigDecimal("1E+3"),
                        ' ',
                        "\uFFFD",
                        URI.create(""),
                        Locale.ROOT,
                        Locale.forLanguageTag("zh-Hant-TW"),
                        Locale.forLanguageTag("de-DE-u-co-phonebk"))
                .forEach(this::comesBack);
        comesBack(null, long[].class);
        comesBack(null, Pet.class);
        comesBack(new double[] {0.1, -0.0});
        comesBack(new char[] {'a'});
        comesBack(new byte[][] {{1}, {}});
    }

    sealed interface Outcome<T> {}

    record Failed<T>() implements Outcome<T> {}

    record Done<T>(T value) implements Outcome<T> {}

    sealed interface Pet {}

    sealed interface Bird extends Pet {}

    record Cat(String name) implements Pet {}

    record Owl(int age) implements Bird {}

    enum Fish implements Pet {
        COD
    }

    @Test
    void aSealedInterfaceNeedsNoAnnotationsAndKeepsItsKindsInEveryContainer() {
        assertThat(json(new Owl(3), Pet.class)).isEqualTo("{'type':'Owl','age':3}");
        assertThat(json(new Owl(3), Owl.class)).isEqualTo("{'age':3}");
        assertThat(fromJson("{'name':'Tom','type':'Cat'}", Pet.class)).isEqualTo(new Cat("Tom"));
        comesBack(Fish.COD, Pet.class);
        comesBack(new Owl(1), Bird.class);
        comesBack(new Pet[] {new Owl(1)});
        comesBack(Set.of(List.of(new Cat("a"))), new TypeReference<Set<List<Pet>>>() {});
        comesBack(new Failed<>(), new TypeReference<Outcome<String>>() {});
        comesBack(
                new Done<>(Map.of(1, Set.of(Optional.of(new Done<>(new Owl(1)))))),
                new TypeReference<Outcome<Map<Integer, Set<Optional<Outcome<Pet>>>>>>() {});
    }

    @JsonDeserialize(as = Only.class)
    sealed interface ReadAlready {}

    record Only(int number) implements ReadAlready {}

    @Test
    void aSealedTypeThatJacksonCanReadAlreadyGetsNoTag() {
        assertThat(json(new Only(1), ReadAlready.class)).isEqualTo("{'number':1}");
        comesBack(new Only(1), ReadAlready.class);
    }

    @Test
    void aSetsItemsAreNeverTakenForAPair() {
        Set<String> tickers = new LinkedHashSet<>(List.of("$AAPL", "$MSFT"));
        assertThat(json(tickers, Object.class)).isEqualTo("['$Set',['$AAPL','$MSFT']]");
        comesBack(tickers, new TypeReference<Set<String>>() {});
        comesBack(new TreeSet<>(List.of("$Set", "x")), new TypeReference<SortedSet<String>>() {});
        comesBack(List.of("$Set", List.of("$a", "b"), Set.of(List.of("$a", "b"))), Object.class);
        assertThat(json(EnumSet.of(DayOfWeek.MONDAY), new TypeReference<EnumSet<DayOfWeek>>() {}.getType()))
                .isEqualTo("['$Set',['MONDAY']]");
    }

    @Test
    void anObjectKeepsItsClassAtAnyDepth() {
        List<Object> values = List.of(5L, 0.5, BigInteger.ONE, Instant.EPOCH, Set.of("a"), Undefined.VALUE);
        comesBack(values, Object.class);
        comesBack(
                Map.of(1, List.of(Optional.of(values))), new TypeReference<Map<Integer, List<Optional<Object>>>>() {});
        comesBack(List.of(values), new TypeReference<List<List<Object>>>() {});
    }

    @Test
    void numbersKeepTheirDigitsOrAreRefused() throws IOException {
        comesBack(new ObjectMapper().readTree("[1, 9007199254740993, 99999999999999999999, 0.1]"), JsonNode.class);
        assertThat(fromJson("0.1234567890123456789012", BigDecimal.class))
                .isEqualTo(new BigDecimal("0.1234567890123456789012"));
        assertThat(fromJson("0.30000000000000004", Object.class)).isEqualTo(0.1 + 0.2);
        assertThatThrownBy(() -> binder.toTree(new DecimalNode(new BigDecimal("0.1234567890123456789012"))))
                .hasMessageContaining("more digits");
        assertThatThrownBy(() -> fromJson("{'1':1,'01':2}", new TypeReference<Map<Long, Long>>() {}.getType()))
                .isInstanceOf(InvalidValueException.class);
    }

    @Test
    void aMomentIsNotCutDownToALocalTime() {
        for (Class<?> local : List.of(LocalDate.class, LocalDateTime.class)) {
            assertThatThrownBy(() -> binder.fromTree(Instant.parse("2027-01-01T23:00:00Z"), type(local), true, "It"))
                    .hasMessage("It must be an ISO 8601 " + local.getSimpleName());
        }
    }

    @Test
    void halfOfASurrogatePairIsRefusedOnEveryPath() {
        Type names = new TypeReference<Map<String, String>>() {}.getType();
        for (String half : List.of("a\uD83D", "\uDE00a", "\uD83Da", "\uDE00\uD83D", "x".repeat(9000) + "\uD83D")) {
            for (Map<String, String> value : List.of(Map.of("k", half), Map.of(half, "v"))) {
                assertThatThrownBy(() -> binder.toTree(value, type(names))).hasMessageContaining("not valid Unicode");
                assertThatThrownBy(
                                () -> contracts.storage().stateForm(names, "s").encode(value))
                        .hasMessageContaining("cannot be stored");
            }
        }
        assertThatThrownBy(() -> fromJson("'\\ud83d'", String.class)).hasMessageContaining("not valid Unicode");
        Object sent = CborReader.read(ByteBuffer.wrap(HexFormat.of().parseHex("63eda0bd")), true);
        assertThatThrownBy(() -> binder.fromTree(sent, type(String.class), true, "It"))
                .hasMessageContaining("not valid Unicode");
    }

    record Sku(@JsonValue String code) {}

    public static final class Bean {
        private final long cents;
        private final boolean isOpen;

        @JsonCreator
        Bean(@JsonProperty("cents") long cents, @JsonProperty("open") boolean open) {
            this.cents = cents;
            this.isOpen = open;
        }

        public long getCents() {
            return cents;
        }

        public boolean isOpen() {
            return isOpen;
        }

        public boolean isFree() {
            return cents == 0;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Bean bean && bean.cents == cents && bean.isOpen == isOpen;
        }

        @Override
        public int hashCode() {
            return Long.hashCode(cents);
        }
    }

    @Test
    void annotationsThatKeepTheWholeValueWork() {
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        record Booking(
                int guests,
                @JsonInclude(JsonInclude.Include.NON_EMPTY) String note,
                @JsonFormat(pattern = "dd.MM.yyyy") List<LocalDate> days,
                @JsonProperty("article") Sku sku) {}
        Booking booking = new Booking(0, "", List.of(LocalDate.of(2027, 2, 1)), new Sku("a"));
        comesBack(booking);
        assertThat(json(booking, Booking.class))
                .isEqualTo("{'guests':0,'note':'','days':['01.02.2027'],'article':'a'}");
        comesBack(new Bean(0, true));
    }

    interface Calls {
        void one(int number);

        void cat(Cat cat);
    }

    @Test
    void undefinedCountsAsLeftOut() {
        Contract calls = contracts.actions(Calls.class);
        assertThat(calls.find("one").readArguments(Arrays.asList(1L, Undefined.VALUE, null), true))
                .containsExactly(1);
        assertThat(calls.find("cat").readArguments(List.of(Map.of("name", "a", "extra", Undefined.VALUE)), true))
                .containsExactly(new Cat("a"));
    }

    record Page<T>(List<T> items, @Nullable String next) {}

    interface Finder<T> {
        T first();
    }

    interface Nullables extends Finder<@Nullable Cat> {
        @Nullable
        String find(@Nullable Integer id, List<@Nullable String> names, @Nullable String... more);

        Map<String, @Nullable Set<@Nullable Long>> sets(@Nullable Optional<String> either, int @Nullable [] numbers);

        Page<@Nullable Pet> page(Page<Pet> full);
    }

    @Test
    void declarationsSayWhatMayBeNull() {
        assertThat(TypeScript.declarations(List.of(Nullables.class)))
                .contains(
                        "first(): Promise<Cat | null>;",
                        "find(id: number | null, names: (string | null)[], ...more: (string | null)[]): Promise<string | null>;",
                        "sets(either: string | null, numbers: number[] | null): Promise<{ [key: string]: Set<number | null> | null }>;",
                        "page(full: PageOfPet): Promise<PageOfNullablePet>;",
                        "type PageOfNullablePet = {\n  items: (Pet | null)[];\n  next: string | null;\n};",
                        "type PageOfPet = {\n  items: Pet[];",
                        "type Pet = ({ type: \"Cat\" } & Cat) | [\"Fish\", Fish] | ({ type: \"Owl\" } & Owl);");
    }
}
