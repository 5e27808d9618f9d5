package dev.rivetenvoy.actors.internal.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.rivetenvoy.actors.internal.contract.Format1Values.Line;
import dev.rivetenvoy.actors.internal.contract.StoredForm.Decoded;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a stored value reads as once its type has changed. */
// Only reflection uses the records' members, and two releases of a type share their names.
@SuppressWarnings({"UnusedMethod", "EffectivelyPrivate", "SameNameButDifferent"})
class EvolutionTest {
    record Account(String owner, long balance) {}

    record Owner(String owner) {}

    private final StateCodec codec = new Contracts(null).storage();

    private Decoded read(byte[] bytes, Type type) {
        return codec.argumentForm(TypeFactory.defaultInstance().constructType(type))
                .decode(bytes, 0, bytes.length, "State s");
    }

    private Decoded reread(Object value, Type type) {
        return read(codec.stateForm(value.getClass(), "s").encode(value), type);
    }

    private static Decoded whole(Object value) {
        return new Decoded(value, List.of());
    }

    private static Map<String, byte[]> format1() throws IOException {
        try (InputStream in = EvolutionTest.class.getResourceAsStream("/format-1-values.txt")) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> line.split(" "))
                    .collect(toMap(parts -> parts[0], parts -> HexFormat.of().parseHex(parts[1])));
        }
    }

    @Test
    void whatRelease010StoredReadsAsTheSameValueWithNoLeftovers() throws IOException {
        Map<String, byte[]> stored = format1();
        assertThat(Format1Values.all()).hasSameSizeAs(stored.keySet()).allSatisfy(each -> {
            byte[] bytes = stored.get(each.name());
            assertThat(read(bytes, each.type())).isEqualTo(whole(each.value()));
            assertThat(read(codec.writeTree(codec.readTree(bytes, 0, bytes.length)), each.type()))
                    .as("through a tree")
                    .isEqualTo(whole(each.value()));
        });
    }

    @Test
    void aGainedFieldIsEmpty() {
        record Gained(String owner, long credit, boolean open, List<String> tags, Optional<String> note, String city) {}
        assertThat(reread(new Owner("ann"), Gained.class))
                .isEqualTo(whole(new Gained("ann", 0, false, List.of(), Optional.empty(), null)));
    }

    @Test
    void aFieldCanBeWidenedOrMadeOptional() {
        record Narrow(String owner, int balance) {}
        record Wide(Optional<String> owner, long balance) {}
        assertThat(reread(new Narrow("ann", 1), Wide.class)).isEqualTo(whole(new Wide(Optional.of("ann"), 1)));
    }

    @Test
    void aListBecomesASetOnlyIfItHasNoDuplicates() {
        record Listed(List<String> tags, List<Owner> owners) {}
        record Unique(Set<String> tags, Set<Owner> owners) {}
        Owner ann = new Owner("ann");
        assertThat(reread(new Listed(List.of("a", "b"), List.of(ann)), Unique.class))
                .isEqualTo(whole(new Unique(Set.of("a", "b"), Set.of(ann))));
        assertThatThrownBy(() -> reread(new Listed(List.of("a", "a"), List.of()), Unique.class))
                .hasMessageContainingAll("State s.tags does not fit", "has duplicates", "Add a migration");
        assertThatThrownBy(() -> reread(new Listed(List.of(), List.of(ann, ann)), Unique.class))
                .hasMessageContainingAll("State s.owners does not fit", "has duplicates");
    }

    @Test
    void aNumberChangesItsTypeOnlyIfItIsNotRounded() {
        record Real(String owner, double balance) {}
        assertThat(reread(new Account("ann", 1L << 53), Real.class)).isEqualTo(whole(new Real("ann", 0x1p53)));
        assertThatThrownBy(() -> reread(new Account("ann", (1L << 53) + 1), Real.class))
                .hasMessageContainingAll("State s.balance does not fit", "would be rounded");
        assertThat(reread(new BigDecimal("19.90"), Double.class)).isEqualTo(whole(19.9));
        assertThat(reread(0.5, Float.class)).isEqualTo(whole(0.5f));
        assertThat(reread(Double.NaN, Float.class)).isEqualTo(whole(Float.NaN));
        Map.<Object, Type>of(
                        Long.MAX_VALUE,
                        Double.class,
                        new BigDecimal("0.12345678901234567890"),
                        Double.class,
                        new BigDecimal("1e400"),
                        Double.class,
                        16_777_217,
                        Float.class,
                        0.1,
                        Float.class)
                .forEach((value, type) ->
                        assertThatThrownBy(() -> reread(value, type)).hasMessageContaining("would be rounded"));
    }

    @Test
    void aKeyIsNotRoundedEither() {
        record ByLong(Map<Long, String> names) {}
        record ByDouble(Map<Double, String> names) {}
        assertThat(reread(new ByLong(Map.of(1L, "a")), ByDouble.class))
                .isEqualTo(whole(new ByDouble(Map.of(1.0, "a"))));
        assertThatThrownBy(() -> reread(new ByLong(Map.of(Long.MAX_VALUE, "a")), ByDouble.class))
                .hasMessageContaining("would be rounded");
    }

    sealed interface Term {}

    record Sum(List<Term> terms, int cached) implements Term {}

    sealed interface LaterTerm {}

    @JsonTypeName("Sum")
    record Total(List<LaterTerm> terms) implements LaterTerm {}

    @Test
    void aKindOfARecursiveTypeCanBeRenamed() {
        byte[] bytes = codec.stateForm(Term.class, "s").encode(new Sum(List.of(new Sum(List.of(), 1)), 0));
        assertThat(read(bytes, LaterTerm.class))
                .isEqualTo(new Decoded(new Total(List.of(new Total(List.of()))), List.of("terms[0].cached")));
    }

    @Test
    void aLostFieldIsALeftoverOnlyIfItHeldSomething() {
        record Full(
                String owner, long a, BigDecimal b, boolean c, String d, Set<String> e, Map<String, Long> f, Owner g) {}
        assertThat(reread(new Full("ann", 0, new BigDecimal("0.00"), false, "", Set.of(), Map.of(), null), Owner.class))
                .isEqualTo(whole(new Owner("ann")));
        Full full = new Full("ann", 1, new BigDecimal("1e-400"), true, " ", Set.of(""), Map.of("k", 0L), new Owner(""));
        assertThat(reread(full, Owner.class))
                .isEqualTo(new Decoded(new Owner("ann"), List.of("a", "b", "c", "d", "e", "f", "g")));
    }

    static final class Newer {
        sealed interface Event {}

        record Opened(Account by, int fee) implements Event {}

        record Log(Map<String, List<Optional<Account>>> byCity, List<Event> events) {}
    }

    static final class Older {
        sealed interface Event {}

        record Opened(Owner by) implements Event {}

        record Log(Map<String, List<Optional<Owner>>> byCity, List<Event> events) {}
    }

    @Test
    void leftoversAreFoundAtAnyDepth() {
        Account ann = new Account("ann", 5);
        Decoded read = reread(
                new Newer.Log(
                        Map.of("oslo", List.of(Optional.empty(), Optional.of(ann))), List.of(new Newer.Opened(ann, 1))),
                Older.Log.class);
        assertThat(read.leftovers()).containsExactly("byCity.oslo[1].balance", "events[0].by.balance", "events[0].fee");
        assertThat(((Older.Log) read.value()).events()).containsExactly(new Older.Opened(new Owner("ann")));
    }

    @Test
    void aRenameThatIsNotDeclaredFailsAndNamesBothFields() {
        record Cents(String owner, long balanceCents) {}
        record Checked(String holder, long balance) {
            Checked {
                Objects.requireNonNull(holder);
            }
        }
        byte[] accounts = codec.stateForm(new TypeReference<List<Account>>() {}.getType(), "s")
                .encode(List.of(new Account("bob", 0), new Account("ann", 500)));
        assertThatThrownBy(() -> read(accounts, new TypeReference<List<Cents>>() {}.getType()))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageStartingWith(
                        "State s[1] has balance stored, which Cents lacks, and nothing stored for balanceCents")
                .hasMessageNotContaining("500");
        assertThatThrownBy(() -> reread(new Account("ann", 1), Checked.class))
                .hasMessageContainingAll("has owner stored", "for holder");
    }

    @Test
    void aDeclaredRenameOrDropLeavesNothingOver() {
        record Aliased(String owner, @JsonAlias("balance") long cents, int gained) {}
        @JsonIgnoreProperties("balance")
        record Dropped(String owner, int gained) {}
        record Partly(@JsonAlias("owner") String holder) {}
        Account ann = new Account("ann", 500);
        assertThat(reread(ann, Aliased.class)).isEqualTo(whole(new Aliased("ann", 500, 0)));
        assertThat(reread(ann, Dropped.class)).isEqualTo(whole(new Dropped("ann", 0)));
        assertThat(reread(ann, Partly.class)).isEqualTo(new Decoded(new Partly("ann"), List.of("balance")));
    }

    @Test
    void aLenientMapperStillReportsLeftovers() {
        StateCodec lenient =
                new Contracts(mapper -> mapper.disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)).storage();
        byte[] bytes = lenient.stateForm(Account.class, "s").encode(new Account("ann", 1));
        assertThat(lenient.stateForm(Owner.class, "s")
                        .decode(bytes, 0, bytes.length, "s")
                        .leftovers())
                .containsExactly("balance");
    }

    @Test
    void aGetterExcusesOnlyWhatAGetterStored() throws IOException {
        record Gained(List<Line> lines, int discount) {
            public long getTotal() {
                return 250L - discount;
            }

            public Line getFirst() {
                return lines.get(0);
            }
        }
        assertThat(read(format1().get("helpers"), Gained.class).leftovers()).isEmpty();

        record Renamed(String owner, long cents) {
            public long getBalance() {
                return cents;
            }
        }
        byte[] old = codec.writeTree(Map.of("owner", "ann", "balance", 500L));
        assertThatThrownBy(() -> read(old, Renamed.class)).hasMessageContainingAll("has balance stored", "for cents");

        record RolledBack(String owner) {
            public long getBalance() {
                return 0;
            }
        }
        assertThat(reread(new Account("ann", 500), RolledBack.class).leftovers())
                .containsExactly("balance");
    }

    @Test
    void aChangedTypeFailsByItsPlaceAndQuotesNoData() {
        record Retyped(long owner, long balance) {}
        assertThatThrownBy(() -> reread(new Account("secret", 1), Retyped.class))
                .hasMessageStartingWith("State s.owner does not fit its type")
                .hasMessageContaining("must be a whole number")
                .hasMessageNotContaining("secret");
    }

    @Test
    void eachChangeOfShapeChangesTheNumber() {
        assertThat(Stream.of(
                                Older.Log.class,
                                Newer.Log.class,
                                Older.Event.class,
                                Newer.Event.class,
                                new TypeReference<Map<String, Long>>() {}.getType(),
                                new TypeReference<Map<Long, Long>>() {}.getType())
                        .map(type -> codec.stateForm(type, "s").shape()))
                .doesNotHaveDuplicates();
    }
}
