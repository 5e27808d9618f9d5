package dev.rivetenvoy.harness.inspector;

import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import org.junit.jupiter.api.Test;

@RivetTest(engine = LocalEngine.VERSION_2)
class Engine2Test {
    /** Engine 2 repeats a failed start by itself, so real starts and repair starts alternate under one request. */
    @Test
    void stateIsReadAndRepairedWhileTheStartFails(TestHost host) {
        InspectorTest scenario = new InspectorTest();
        scenario.configure(host);
        scenario.stateIsReadAndRepairedWhileTheStartFails();
    }
}
