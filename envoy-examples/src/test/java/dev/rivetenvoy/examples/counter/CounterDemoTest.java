package dev.rivetenvoy.examples.counter;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CounterDemoTest {
    @Test
    void eachRunCountsOneMore(@TempDir Path data) throws Exception {
        assertThat(List.of(CounterDemo.countOnce(data), CounterDemo.countOnce(data)))
                .containsExactly("1", "2");
    }
}
