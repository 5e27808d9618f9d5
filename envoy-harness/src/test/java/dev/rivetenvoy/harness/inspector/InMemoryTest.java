package dev.rivetenvoy.harness.inspector;

import dev.rivetenvoy.devkit.junit.RivetTest;
import org.junit.jupiter.api.Nested;

class InMemoryTest {
    @Nested
    @RivetTest(engine = RivetTest.IN_MEMORY)
    class Inspector extends InspectorTest {}
}
