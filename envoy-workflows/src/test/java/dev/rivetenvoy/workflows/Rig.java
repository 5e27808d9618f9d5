package dev.rivetenvoy.workflows;

import dev.rivetenvoy.actors.ActorHooks;
import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.DeadLetter;
import dev.rivetenvoy.actors.Queue;
import dev.rivetenvoy.actors.RetryPolicy;
import dev.rivetenvoy.actors.State;
import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.actors.client.ActorCallException;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.actors.spi.WorkflowHost;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.devkit.junit.TestHost;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** One actor with one workflow, whose code a test supplies and can replace as a deploy would. */
final class Rig {
    static final RetryPolicy THREE_TRIES = RetryPolicy.ofAttempts(3)
            .withBackoff(Duration.ofMillis(20), Duration.ofSeconds(1))
            .withoutJitter();

    public interface Desk {
        void perform(int action);

        long add(long amount);
    }

    /** A workflow's code, with the actor that it runs in. */
    interface Code {
        String run(Flow flow, Actor actor) throws Exception;
    }

    final class Actor implements Desk, ActorHooks {
        final Context context;
        final ActorContext start;
        final State<Long> count;
        final Queue<String> inbox;
        final Workflow<String, String> work;

        Actor(Context context) {
            this.context = context;
            start = WorkflowHost.of(context).runtime().context();
            count = context.state("count", Long.class, 0L);
            inbox = context.queue("inbox", String.class);
            work = !definesWorkflows
                    ? null
                    : Workflows.of(context).define("work", String.class, String.class, (flow, input) -> {
                        replays.incrementAndGet();
                        return code.run(flow, this);
                    });
        }

        @Override
        public void perform(int action) {
            actions.get(action).accept(this);
        }

        @Override
        public long add(long amount) {
            if (amount < 0) {
                throw new UserError("negative", "It is negative", Map.of("amount", amount));
            }
            return count.update(n -> n + amount);
        }

        @Override
        public void onDeadLetter(DeadLetter letter) {
            letters.add(letter);
        }

        /** Blocks as a step's slow call would, until the future is done or the thread is interrupted. */
        <T> T await(CompletableFuture<T> future) {
            return start.await(future);
        }
    }

    final TestHost host;
    final ActorHandle<Desk> handle;
    final MeterRegistry meters = new SimpleMeterRegistry();
    final List<String> effects = new CopyOnWriteArrayList<>();
    final List<DeadLetter> letters = new CopyOnWriteArrayList<>();
    final AtomicInteger replays = new AtomicInteger();
    volatile Code code;
    volatile boolean definesWorkflows = true;

    private final List<Consumer<Actor>> actions = new CopyOnWriteArrayList<>();

    Rig(TestHost host) {
        this(host, UnaryOperator.identity(), UnaryOperator.identity());
    }

    Rig(TestHost host, UnaryOperator<TypedActor<Desk>> options, UnaryOperator<EnvoyConfig.Builder> settings) {
        this.host = host;
        host.configure(config -> settings.apply(config.meterRegistry(meters)))
                .register(
                        options.apply(TypedActor.builder(Desk.class, Actor::new).retry(THREE_TRIES))
                                .build());
        handle = host.actors().directory(Desk.class).getOrCreate("desk");
    }

    /** Starts the run "r" with this code. */
    void start(Code newCode) {
        code = newCode;
        act(actor -> actor.work.start("r", "input"));
    }

    /** Runs the code as "r" to its end. */
    String run(Code newCode) {
        start(newCode);
        return result();
    }

    String result() {
        return of(Run::await);
    }

    <T> T of(Function<Run<String>, T> question) {
        return ask(actor -> question.apply(actor.work.get("r")));
    }

    /** Returns what the code gives in an action, or throws what it throws. */
    <T> T ask(Function<Actor, T> question) {
        AtomicReference<T> answer = new AtomicReference<>();
        act(actor -> answer.set(question.apply(actor)));
        return answer.get();
    }

    void act(Consumer<Actor> action) {
        AtomicReference<RuntimeException> thrown = new AtomicReference<>();
        actions.add(actor -> {
            try {
                action.accept(actor);
            } catch (RuntimeException failure) {
                thrown.set(failure);
                throw failure;
            }
        });
        try {
            handle.proxy().perform(actions.size() - 1);
        } catch (ActorCallException failure) {
            throw thrown.get() != null ? thrown.get() : failure;
        }
    }

    /** A step that notes its name among the effects. */
    String step(Flow flow, String name) {
        return flow.step(name, String.class, step -> {
            effects.add(name);
            return name;
        });
    }

    /** Like {@link #step}, with a compensation that notes itself too. */
    String undoable(Flow flow, String name) {
        step(flow, name);
        flow.onFailure("undo " + name, step -> effects.add("undo " + name));
        return name;
    }

    /** Waits until the run is blocked on the operation, or is running it. */
    void awaitOpen(String name) {
        for (int looks = 0; looks < 3000; looks++) {
            boolean isOpen = of(run -> run.timeline().stream()
                    .anyMatch(entry -> entry.state() == TimelineEntry.State.OPEN
                            && entry.path().get(entry.path().size() - 1).equals(name)));
            if (isOpen) {
                return;
            }
            of(run -> run.awaitEnd(Duration.ofMillis(10)));
        }
        throw new AssertionError("The run never came to " + name + ": " + of(Run::timeline));
    }

    /** Leaves nothing in memory, so that the run has to be replayed. */
    void sleep() {
        host.sleep(handle.id());
    }

    long count() {
        return ask(actor -> actor.count.get());
    }

    static String codeOf(Runnable failing) {
        try {
            failing.run();
        } catch (UserError error) {
            return error.code();
        }
        throw new AssertionError("It did not fail");
    }
}
