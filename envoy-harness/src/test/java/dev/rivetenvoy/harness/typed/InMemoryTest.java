package dev.rivetenvoy.harness.typed;

import dev.rivetenvoy.devkit.junit.RivetTest;
import org.junit.jupiter.api.Nested;

/** The tests that pass on the real engine, on the in-memory one. This keeps the two alike. */
class InMemoryTest {
    @Nested
    @RivetTest(engine = RivetTest.IN_MEMORY)
    class State extends StateTest {}

    @Nested
    @RivetTest(engine = RivetTest.IN_MEMORY)
    class Durability extends DurabilityTest {}

    @Nested
    @RivetTest(engine = RivetTest.IN_MEMORY)
    class Hooks extends HooksTest {}

    @Nested
    @RivetTest(engine = RivetTest.IN_MEMORY)
    class Caller extends CallerTest {}
}
