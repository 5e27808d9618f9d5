package dev.rivetenvoy.workflows;

import dev.rivetenvoy.devkit.junit.RivetTest;

@RivetTest(engine = RivetTest.IN_MEMORY)
class InMemoryPromisesTest extends PromisesTest {}
