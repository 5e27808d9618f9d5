package dev.rivetenvoy.harness.turns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.actors.Interceptor;
import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import dev.rivetenvoy.harness.turns.Workbench.Bench;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

@RivetTest
class InterceptorsTest {
    private final List<String> log = new CopyOnWriteArrayList<>();

    @Test
    void theyWrapEveryKindOfCallInOrder(TestHost host) {
        Interceptor outer = call -> {
            if (call.method().getName().equals("job")) {
                log.add(call.kind() + " " + call.arguments() + (call.caller().isPresent() ? " with a caller" : ""));
            }
            return call.proceed();
        };
        Interceptor inner = call -> {
            Object result = call.proceed();
            call.arguments().forEach(label -> log.add("after " + label));
            return result;
        };
        Workbench<Journal> bench = new Workbench<>(
                host, Journal::new, type -> type.intercept(outer).intercept(inner));
        bench.onJob = (journal, label) -> log.add("in " + label);

        bench.handle.proxy().job("a");
        bench.run(journal -> journal.scheduleNow("b"));
        Waits.until(host, () -> log.size() == 6);
        assertThat(log)
                .containsExactly("ACTION [a] with a caller", "in a", "after a", "SCHEDULE [b]", "in b", "after b");
        bench.run(journal -> journal.context().send(Bench.class, "other", other -> other.job("c")));
        Waits.until(host, () -> log.size() == 9);
        assertThat(log.get(6)).startsWith("MESSAGE [c]");
    }

    @Test
    void oneThatThrowsRefusesTheCallOrUndoesIt(TestHost host) {
        Workbench<Journal> bench = new Workbench<>(
                host,
                Journal::new,
                type -> type.intercept(call -> {
                    if (call.arguments().contains("refuse")) {
                        throw new UserError("refused", "Not that");
                    }
                    Object result = call.proceed();
                    if (call.arguments().contains("undo")) {
                        throw new UserError("undone", "Not after all");
                    }
                    return result;
                }));
        bench.onJob = (journal, label) -> {
            log.add(label);
            journal.lines().add(label);
        };
        assertThatThrownBy(() -> bench.handle.proxy().job("refuse")).hasMessage("Not that");
        assertThatThrownBy(() -> bench.handle.proxy().job("undo")).hasMessage("Not after all");
        bench.handle.proxy().job("keep");
        assertThat(log).containsExactly("undo", "keep");
        assertThat(bench.read(Journal::copy)).containsExactly("keep");
    }

    @Test
    void oneThatSwallowsAnExceptionDoesNotKeepTheMethodsChanges(TestHost host) {
        Workbench<Journal> bench = new Workbench<>(
                host,
                Journal::new,
                type -> type.intercept(call -> {
                    try {
                        return call.proceed();
                    } catch (IllegalStateException swallowed) {
                        return null;
                    }
                }));
        bench.onJob = (journal, label) -> {
            journal.lines().add(label);
            throw new IllegalStateException("On purpose");
        };
        bench.handle.proxy().job("half done");
        assertThat(bench.read(Journal::copy)).isEmpty();
    }

    @Test
    void theyRunUnderTheTimeout(TestHost host) {
        Workbench<Journal> bench = new Workbench<>(
                host,
                Journal::new,
                type -> type.actionTimeout(Duration.ofMillis(200)).intercept(call -> {
                    Waits.untilInterrupted();
                    return call.proceed();
                }));
        assertThatThrownBy(() -> bench.handle.proxy().job("late")).hasMessageContaining("took over 200 ms");
    }
}
