package dev.rivetenvoy.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.harness.bench.LoopbackEngine;
import dev.rivetenvoy.harness.support.ChildHost;
import dev.rivetenvoy.protocol.TunnelUp;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OverloadTest {
    @Test
    void fiveThousandBlockedRequestsLeaveTheHostServingAndMoreGetAQuick503() throws Exception {
        try (LoopbackEngine engine = new LoopbackEngine();
                ChildHost host = engine.host()) {
            engine.start("probe", 0, 11);
            Map<Integer, AtomicInteger> statuses =
                    new ConcurrentHashMap<>(Map.of(200, new AtomicInteger(), 503, new AtomicInteger()));
            LoopbackEngine.Listener count = (tunnel, message) ->
                    statuses.get(((TunnelUp.ResponseStart) message).status()).incrementAndGet();
            IntStream.range(0, 5000).forEach(i -> engine.get(i % 10, "/request/slow?ms=600000", count));
            // Each comes behind its actor's 500, so all of those have begun when these are answered.
            IntStream.range(0, 11).forEach(actor -> engine.get(actor, "/request/ping", count));
            engine.flush();
            LoopbackEngine.awaitCount(statuses.get(200), 11);
            assertThat(statuses.get(503)).hasValue(0);

            IntStream.range(0, 600).forEach(i -> engine.get(0, "/request/slow?ms=600000", count));
            engine.flush();
            LoopbackEngine.awaitCount(statuses.get(503), 76);
            assertThat(statuses.get(503)).hasValue(500 + 600 - 1024);
            // JDK 25 prints WARNING lines of its own.
            assertThat(host.log()).doesNotContainPattern("WARN(?!ING)").doesNotContain("ERROR");
        }
    }
}
