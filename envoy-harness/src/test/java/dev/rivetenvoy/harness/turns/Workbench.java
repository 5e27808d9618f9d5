package dev.rivetenvoy.harness.turns;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.actors.ActorHooks;
import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.DeadLetter;
import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.devkit.junit.TestHost;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A typed actor whose one action runs whatever code a test hands it.
 *
 * @param <S> what the actor declares at each start, such as its state
 */
final class Workbench<S> {
    public interface Bench {
        void perform();

        /** For schedules and messages to call. */
        void job(String label);
    }

    final ActorHandle<Bench> handle;
    final MeterRegistry meters = new SimpleMeterRegistry();
    volatile BiConsumer<S, String> onJob = (declared, label) -> {};
    volatile BiConsumer<S, DeadLetter> onDeadLetter = (declared, letter) -> {};

    private final TestHost host;
    private volatile Consumer<S> step;

    private final class BenchActor implements Bench, ActorHooks {
        private final S declared;

        BenchActor(S declared) {
            this.declared = declared;
        }

        @Override
        public void perform() {
            step.accept(declared);
        }

        @Override
        public void job(String label) {
            onJob.accept(declared, label);
        }

        @Override
        public void onDeadLetter(DeadLetter letter) {
            onDeadLetter.accept(declared, letter);
        }
    }

    Workbench(TestHost host, Function<Context, S> declare) {
        this(host, declare, UnaryOperator.identity(), UnaryOperator.identity());
    }

    Workbench(TestHost host, Function<Context, S> declare, UnaryOperator<TypedActor<Bench>> options) {
        this(host, declare, options, UnaryOperator.identity());
    }

    Workbench(
            TestHost host,
            Function<Context, S> declare,
            UnaryOperator<TypedActor<Bench>> options,
            UnaryOperator<EnvoyConfig.Builder> settings) {
        this.host = host;
        TypedActor<Bench> type = TypedActor.builder(Bench.class, context -> new BenchActor(declare.apply(context)));
        host.configure(config -> settings.apply(config.meterRegistry(meters)))
                .register(options.apply(type).build());
        handle = host.actors().directory(Bench.class).getOrCreate("bench");
    }

    /** Returns what the code gives in an action. It must not be a view of state. */
    <T> T read(Function<S, T> code) {
        AtomicReference<T> result = new AtomicReference<>();
        run(declared -> result.set(code.apply(declared)));
        return result.get();
    }

    /** Runs the code in an action. What it throws, a failed assertion included, is thrown here. */
    void run(Consumer<S> code) {
        AtomicReference<Throwable> thrown = new AtomicReference<>();
        step = declared -> {
            try {
                code.accept(declared);
            } catch (RuntimeException | AssertionError failure) {
                thrown.set(failure);
                throw failure;
            }
        };
        try {
            handle.proxy().perform();
        } catch (RuntimeException failure) {
            throw new AssertionError("The action failed", thrown.get() == null ? failure : thrown.get());
        }
    }

    /** Runs the code in an action that then throws. */
    void runAndRollBack(Consumer<S> code) {
        assertThatThrownBy(() -> run(code.andThen(declared -> {
                    throw new UserError("undo", "Undo it all");
                })))
                .cause()
                .hasMessage("Undo it all");
    }

    /** Leaves nothing in memory, so that the next action reads from storage. */
    void sleep() {
        host.sleep(handle.id());
    }

    /** Returns how many storage calls a wake, the action and the sleep after it take together. */
    long storageCallsOf(Consumer<S> code) {
        sleep();
        long before = storageCalls();
        run(code);
        sleep();
        return storageCalls() - before;
    }

    long storageCalls() {
        return meters.find("rivet.storage.calls").timers().stream()
                .mapToLong(Timer::count)
                .sum();
    }
}
