package dev.rivetenvoy.workflows.internal.store;

import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.actors.spi.WorkflowHost;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import dev.rivetenvoy.workflows.StepFailedException;

/**
 * How a step or a run failed, in a form that can be thrown again.
 *
 * @param label a user error's code, or else the name of the step that ran out of attempts
 */
@SuppressWarnings("ArrayRecordComponent") // Nothing writes to the array.
public record Failure(boolean isUserError, String label, String message, byte[] metadata) {
    /** Returns whether code that throws this has given an answer, as opposed to having a bug. */
    public static boolean isAnswer(Throwable thrown) {
        return thrown instanceof UserError || thrown instanceof StepFailedException;
    }

    /** Records an exception, which must be {@linkplain #isAnswer an answer}. */
    public static Failure of(Throwable thrown, WorkflowHost host) {
        String message = String.valueOf(thrown.getMessage());
        if (thrown instanceof UserError error) {
            Object metadata = error.metadata().orElse(null);
            return new Failure(
                    true, error.code(), message, Form.of(host, Object.class).encode(metadata, "An error's metadata"));
        }
        return new Failure(false, ((StepFailedException) thrown).step(), message, Form.NOTHING);
    }

    public static Failure decode(byte[] stored) {
        BareReader in = new BareReader(stored);
        return new Failure(in.bool(), in.str(), in.str(), in.data());
    }

    public byte[] encode() {
        return new BareWriter()
                .bool(isUserError)
                .str(label)
                .str(message)
                .data(metadata)
                .toByteArray();
    }

    public RuntimeException toException(WorkflowHost host) {
        return isUserError
                ? new UserError(label, message, Form.of(host, Object.class).decode(metadata, "An error's metadata"))
                : new StepFailedException(label, message);
    }

    public String describe() {
        return isUserError ? "user." + label + ": " + message : message;
    }
}
