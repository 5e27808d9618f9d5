package dev.rivetenvoy.harness.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.StateList;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

@RivetTest(engine = RivetTest.IN_MEMORY)
@SuppressWarnings("NonApiType") // Users do declare an ArrayList.
class CallHabitsTest {
    record Hidden(int count) {}

    public interface Sorter {
        void sort(List<String> first, ArrayList<String> second);

        void sortLater();

        Hidden hidden();

        List<String> sorted();
    }

    private static final class SorterActor implements Sorter {
        private final Context context;
        private final StateList<String> sorted;

        SorterActor(Context context) {
            this.context = context;
            sorted = context.stateList("sorted", String.class);
        }

        @Override
        public void sort(List<String> first, ArrayList<String> second) {
            first.addAll(second);
            Collections.sort(first);
            sorted.add(String.join("", first));
        }

        @Override
        public void sortLater() {
            ArrayList<String> second = new ArrayList<>(List.of("b"));
            context.schedule(Sorter.class).after(Duration.ofSeconds(1), self -> self.sort(List.of("c", "a"), second));
            context.send(Sorter.class, context.key(), self -> self.sort(List.of("c", "a"), second));
        }

        @Override
        public Hidden hidden() {
            sorted.add("ran");
            return new Hidden(1);
        }

        @Override
        public List<String> sorted() {
            return sorted;
        }
    }

    @Test
    void argumentsCanBeModifiedHoweverTheCallArrives(TestHost host) {
        Sorter sorter =
                host.register(Sorter.class, SorterActor::new).getOrCreate("a").proxy();
        sorter.sort(List.of("c", "a"), new ArrayList<>(List.of("b")));
        sorter.sortLater();
        host.advance(Duration.ofSeconds(5));
        assertThat(sorter.sorted()).containsExactly("abc", "abc", "abc");
    }

    @Test
    void aResultThatTheProxyCannotReturnIsRefusedBeforeTheActionRuns(TestHost host) {
        Sorter sorter =
                host.register(Sorter.class, SorterActor::new).getOrCreate("a").proxy();
        assertThatIllegalArgumentException().isThrownBy(sorter::hidden).withMessageContaining("make that type public");
        assertThat(sorter.sorted()).isEmpty();
    }
}
