package dev.rivetenvoy.workflows;

import static dev.rivetenvoy.workflows.PromisesTest.GO;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.rivetenvoy.actors.Interceptor;
import dev.rivetenvoy.actors.Invocation;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What an operator sees of a run. */
@RivetTest(engine = RivetTest.IN_MEMORY)
class ObservingTest {
    private static final Rig.Code SHAKY_THEN_WAITING = (flow, actor) -> flow.step("shaky", String.class, step -> {
                if (step.attempt() == 1) {
                    throw new IOException("Down");
                }
                return "up";
            })
            + flow.receive("approval", GO, Duration.ofDays(3)).orElse("");

    @Test
    void theTimelineHasAttemptsErrorsAndWaits(TestHost host) {
        Rig rig = new Rig(host);
        rig.start(SHAKY_THEN_WAITING);
        host.advance(Duration.ofHours(1));
        List<TimelineEntry> timeline = rig.of(Run::timeline);

        assertThat(timeline)
                .extracting(TimelineEntry::path, TimelineEntry::state, TimelineEntry::attempts, TimelineEntry::value)
                .containsExactly(
                        tuple(List.of("input"), TimelineEntry.State.DONE, 0, "input"),
                        tuple(List.of("shaky"), TimelineEntry.State.DONE, 2, "up"),
                        tuple(List.of("approval"), TimelineEntry.State.OPEN, 0, null));
        assertThat(timeline.get(1).errors())
                .extracting(TimelineEntry.FailedAttempt::error)
                .containsExactly("java.io.IOException: Down");
        assertThat(Duration.between(
                                timeline.get(2).startedAt(),
                                timeline.get(2).dueAt().orElseThrow())
                        .toHours())
                .isEqualTo(72);
    }

    @Test
    void eachAttemptIsCountedTracedAndIntercepted(TestHost host) {
        List<String> seen = new CopyOnWriteArrayList<>();
        ObservationRegistry observations = ObservationRegistry.create();
        observations.observationConfig().observationHandler(new ObservationHandler<>() {
            @Override
            public boolean supportsContext(Observation.Context context) {
                return context.getName().equals("rivet.workflow.step");
            }

            @Override
            public void onStop(Observation.Context context) {
                seen.add(context.getContextualName() + " " + context.getError());
            }
        });
        Interceptor noting = call -> {
            if (call.kind() == Invocation.Kind.STEP) {
                seen.add(call.name());
            }
            return call.proceed();
        };
        Rig rig = new Rig(host, type -> type.intercept(noting), config -> config.observationRegistry(observations));
        rig.start(SHAKY_THEN_WAITING);
        host.advance(Duration.ofDays(4));

        assertThat(seen).containsExactly("shaky", "work.shaky java.io.IOException: Down", "shaky", "work.shaky null");
        assertThat(Stream.concat(
                        rig.meters.get("rivet.workflow.runs").counters().stream(),
                        rig.meters.get("rivet.workflow.attempts").counters().stream()))
                .extracting(counter -> requireNonNullElse(
                                counter.getId().getTag("event"), counter.getId().getTag("outcome"))
                        + " " + counter.count())
                .containsExactlyInAnyOrder("started 1.0", "completed 1.0", "retried 1.0", "succeeded 1.0");
        assertThat(rig.meters.get("rivet.workflow.duration").timer().totalTime(TimeUnit.DAYS))
                .isBetween(3.0, 3.01);
    }
}
