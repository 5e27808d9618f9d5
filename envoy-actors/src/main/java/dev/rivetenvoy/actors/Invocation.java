package dev.rivetenvoy.actors;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One call of an actor's method, as an {@link Interceptor} sees it. */
public interface Invocation {
    /** What made the call. */
    enum Kind {
        /** A client or another actor, which waits for the result. */
        ACTION,
        /** A schedule. */
        SCHEDULE,
        /** A message from {@link Context#send}. */
        MESSAGE,

        /** A client that sends to a {@link Queue}. The method is {@link Queue#send}, and an exception refuses the message. */
        QUEUE_SEND,

        /** A queue's consumer, with a message or a list of them. The method is {@link Queue.Handler#handle}. */
        QUEUE_MESSAGE,

        /** An attempt at a workflow's step. It holds no turn, and the method is {@code Callable.call}. */
        STEP
    }

    /** Returns what made the call. */
    Kind kind();

    /** Returns the name of the method, the queue or the step. */
    String name();

    /** Returns the method, as its interface declares it. */
    Method method();

    /** Returns the arguments. The list is unmodifiable. */
    List<@Nullable Object> arguments();

    /** Returns the connection that made the call. A schedule and a queue's consumer have none. */
    Optional<Connection> caller();

    /** Returns the object whose method is called. */
    Object target();

    /** Returns the actor's context. */
    Context context();

    /** Runs the remaining interceptors and the method. If the method throws, the turn has been undone by then. */
    @Nullable
    Object proceed() throws Exception;
}
