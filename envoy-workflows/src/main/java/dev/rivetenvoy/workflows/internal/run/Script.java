package dev.rivetenvoy.workflows.internal.run;

import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.workflows.StepFailedException;
import dev.rivetenvoy.workflows.internal.store.Failure;
import dev.rivetenvoy.workflows.internal.store.Form;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** What an execution's first thread does: the workflow's code, and then its compensations if it did not complete. */
final class Script {
    private final Execution execution;
    private final Definition<?, ?> definition;
    private final Scope body;

    Script(Execution execution, Definition<?, ?> definition, Scope body) {
        this.execution = execution;
        this.definition = definition;
        this.body = body;
    }

    void run() {
        byte[] failure = Form.NOTHING;
        try {
            byte[] result = body.run(flow -> definition.run(flow, execution.history.input()));
            if (execution.complete(result)) {
                return;
            }
        } catch (UserError | StepFailedException answer) {
            failure = encode(answer);
        } catch (Unwind cancelledOrOver) {
            // If it is over, the next call throws.
        }
        execution.beginUndo(failure);
        undo();
        execution.finishUndo();
    }

    private byte[] encode(RuntimeException answer) {
        try {
            return Failure.of(answer, execution.host).encode();
        } catch (RuntimeException unstorable) {
            throw body.pause("The run's error cannot be stored: " + unstorable, unstorable);
        }
    }

    private void undo() {
        List<Scope.Compensation> latestFirst = new ArrayList<>(body.compensations);
        latestFirst.sort(Comparator.comparingLong(Scope.Compensation::order));
        Collections.reverse(latestFirst);
        new Scope(execution, body.strand, execution.history.undo).run(flow -> {
            latestFirst.forEach(each -> flow.run(each.name(), each.options(), each.action()));
            return flow;
        });
    }
}
