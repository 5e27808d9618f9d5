package dev.rivetenvoy.harness.turns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.collect.testing.ListTestSuiteBuilder;
import com.google.common.collect.testing.MapTestSuiteBuilder;
import com.google.common.collect.testing.TestStringListGenerator;
import com.google.common.collect.testing.TestStringMapGenerator;
import com.google.common.collect.testing.features.CollectionFeature;
import com.google.common.collect.testing.features.CollectionSize;
import com.google.common.collect.testing.features.ListFeature;
import com.google.common.collect.testing.features.MapFeature;
import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import junit.framework.TestCase;
import junit.framework.TestSuite;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Guava's suites for the contracts of {@link List} and {@link Map}. */
@RivetTest
class CollectionContractTest {
    /** Where a collection's contents are when a case begins to use it. */
    enum Contents {
        UNSAVED,
        STORED
    }

    /** The iterator cases ask for thousands of collections, one after another, so a few are used in rotation. */
    private static final int SPARES = 4;

    private final Map<String, Object> declared = new HashMap<>();
    private Context context;
    private int made;

    /** The cases whose first collection is waiting in storage. */
    private final Set<String> stored = new HashSet<>();

    /** While this is on, the generators store the first collection that a case asks for, and then end the case. */
    private boolean storing;

    private String caseName;

    @ParameterizedTest
    @EnumSource
    void aStateListIsAList(Contents contents, TestHost host) {
        TestStringListGenerator lists = new TestStringListGenerator() {
            @Override
            protected List<String> create(String[] items) {
                return provide(items, name -> context.stateList(name, String.class), List::clear, List::add);
            }
        };
        check(
                ListTestSuiteBuilder.using(lists)
                        .named("StateList")
                        .withFeatures(
                                ListFeature.GENERAL_PURPOSE,
                                CollectionFeature.ALLOWS_NULL_QUERIES,
                                CollectionFeature.FAILS_FAST_ON_CONCURRENT_MODIFICATION,
                                CollectionSize.ANY)
                        .createTestSuite(),
                contents,
                host);
    }

    @ParameterizedTest
    @EnumSource
    void aStateMapIsAMap(Contents contents, TestHost host) {
        TestStringMapGenerator maps = new TestStringMapGenerator() {
            @Override
            protected Map<String, String> create(Map.Entry<String, String>[] entries) {
                return provide(
                        entries,
                        name -> context.stateMap(name, String.class),
                        Map::clear,
                        (map, entry) -> map.put(entry.getKey(), entry.getValue()));
            }

            @Override
            public List<Map.Entry<String, String>> order(List<Map.Entry<String, String>> inserted) {
                return inserted.stream().sorted(Map.Entry.comparingByKey()).toList();
            }
        };
        check(
                MapTestSuiteBuilder.using(maps)
                        .named("StateMap")
                        .withFeatures(
                                MapFeature.GENERAL_PURPOSE,
                                MapFeature.ALLOWS_ANY_NULL_QUERIES,
                                CollectionFeature.SUPPORTS_ITERATOR_REMOVE,
                                CollectionFeature.KNOWN_ORDER,
                                CollectionSize.ANY)
                        .createTestSuite(),
                contents,
                host);
    }

    private <C, T> C provide(T[] contents, Function<String, C> declare, Consumer<C> clear, BiConsumer<C, T> add) {
        if (stored.remove(caseName)) {
            return declare.apply(caseName);
        }
        @SuppressWarnings("unchecked") // A test asks for one kind of collection.
        C collection = (C) declared.computeIfAbsent(storing ? caseName : "spare " + made++ % SPARES, declare);
        clear.accept(collection);
        Stream.of(contents).forEach(item -> add.accept(collection, item));
        if (storing) {
            stored.add(caseName);
            throw new CancellationException();
        }
        return collection;
    }

    private void check(TestSuite suite, Contents contents, TestHost host) {
        Workbench<Context> bench = new Workbench<>(host, Function.identity());
        List<TestCase> cases = casesOf(suite).toList();
        if (contents == Contents.STORED) {
            storing = true;
            runAll(cases, bench);
            assertThat(stored).hasSameSizeAs(cases);
            storing = false;
            bench.sleep();
        }
        assertThat(cases).hasSizeGreaterThan(400);
        assertThat(runAll(cases, bench)).isEmpty();
    }

    /** Returns the failures. */
    private List<String> runAll(List<TestCase> cases, Workbench<Context> bench) {
        List<String> failures = new ArrayList<>();
        // In parts, so that no action comes near its timeout.
        for (int part = 0; part < cases.size(); part += 100) {
            int first = part;
            bench.run(given -> {
                context = given;
                for (int i = first; i < Math.min(cases.size(), first + 100); i++) {
                    caseName = "case " + i;
                    Throwable failure = catchThrowable(cases.get(i)::runBare);
                    if (failure != null) {
                        failures.add("\n" + cases.get(i) + ": " + failure);
                    }
                }
            });
        }
        return failures;
    }

    private static Stream<TestCase> casesOf(junit.framework.Test test) {
        return test instanceof TestSuite suite
                ? Collections.list(suite.tests()).stream().flatMap(CollectionContractTest::casesOf)
                : Stream.of((TestCase) test);
    }
}
