package dev.rivetenvoy.actors.internal.queue;

import com.fasterxml.jackson.databind.JavaType;
import dev.rivetenvoy.actors.Queue;
import dev.rivetenvoy.actors.Undefined;
import dev.rivetenvoy.actors.internal.invoke.Callee;
import dev.rivetenvoy.actors.internal.invoke.Invoker;
import dev.rivetenvoy.actors.internal.invoke.Origin;
import dev.rivetenvoy.actors.internal.value.Binder;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The code that an actor gave to handle a queue's messages.
 *
 * @param takesList whether it is given a list of messages, and returns a list if it replies
 * @param replyType null if it does not reply
 */
record QueueConsumer(
        Queue.Handler<Object, ? extends @Nullable Object> handler,
        boolean takesList,
        int maxMessages,
        @Nullable JavaType replyType) {
    private static final Method HANDLE = Callee.methodOf(Queue.Handler.class, "handle");

    /** Runs it through the interceptors, and returns the tree of its reply to each message. */
    List<@Nullable Object> handle(String queue, List<?> bodies, Invoker invoker, Origin origin, Binder binder)
            throws Exception {
        Object argument = takesList ? bodies : bodies.get(0);
        Object result = invoker.call(
                new Callee(queue, HANDLE, handler, new Object[] {argument}, () -> handler.handle(argument)), origin);
        if (replyType == null) {
            return Collections.nCopies(bodies.size(), Undefined.VALUE);
        }
        List<?> replies = takesList ? (List<?>) result : Collections.singletonList(result);
        if (replies == null || replies.size() != bodies.size()) {
            throw new IllegalStateException("The consumer of queue " + queue + " must return one reply for each of its "
                    + bodies.size() + " messages, but returned " + (replies == null ? null : replies.size()));
        }
        List<@Nullable Object> trees = new ArrayList<>(replies.size());
        for (Object reply : replies) {
            trees.add(binder.toTree(reply, replyType));
        }
        return trees;
    }
}
