package dev.rivetenvoy.harness.turns;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated("It replaces System.err")
@RivetTest(engine = RivetTest.IN_MEMORY)
class TimeoutLogTest {
    public interface Waiter {
        void waitForever();
    }

    private static final class WaiterActor implements Waiter {
        @Override
        public void waitForever() {
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException timedOut) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Test
    void theLogShowsWhereAnActionTimedOut(TestHost host) {
        host.register(TypedActor.builder(Waiter.class, context -> new WaiterActor())
                .actionTimeout(Duration.ofSeconds(1))
                .build());
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        PrintStream standard = System.err;
        System.setErr(new PrintStream(log, true, UTF_8));
        try {
            assertThatThrownBy(host.actors().getOrCreate(Waiter.class, "a")::waitForever)
                    .hasMessageContaining("took over");
        } finally {
            System.setErr(standard);
        }
        assertThat(log.toString(UTF_8)).contains("waitForever timed out here", "WaiterActor.waitForever");
    }
}
