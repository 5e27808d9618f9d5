package dev.rivetenvoy.harness.turns;

import dev.rivetenvoy.devkit.junit.RivetTest;
import org.junit.jupiter.api.Nested;

/** Runs this package's real-engine tests on the in-memory engine too, which keeps that engine honest. */
class InMemoryTest {
    @Nested
    @RivetTest(engine = RivetTest.IN_MEMORY)
    class Queues extends QueuesTest {}

    @Nested
    @RivetTest(engine = RivetTest.IN_MEMORY)
    class Messages extends MessagesTest {}

    @Nested
    @RivetTest(engine = RivetTest.IN_MEMORY)
    class CollectionContract extends CollectionContractTest {}

    @Nested
    @RivetTest(engine = RivetTest.IN_MEMORY)
    class Collections extends CollectionsTest {}

    @Nested
    @RivetTest(engine = RivetTest.IN_MEMORY)
    class Leftovers extends LeftoversTest {}

    @Nested
    @RivetTest(engine = RivetTest.IN_MEMORY)
    class Retries extends RetriesTest {}

    @Nested
    @RivetTest(engine = RivetTest.IN_MEMORY)
    class Interceptors extends InterceptorsTest {}

    @Nested
    @RivetTest(engine = RivetTest.IN_MEMORY)
    class Sessions extends SessionsTest {}

    @Nested
    @RivetTest(engine = RivetTest.IN_MEMORY)
    class Transaction extends TransactionTest {}
}
