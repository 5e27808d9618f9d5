package dev.rivetenvoy.client.internal.observe;

import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Puts one actor into the MDC, around its code and the library's lines about it. */
public record ActorLog(String name, String id, long generation) {
    private static final Logger LOG = LoggerFactory.getLogger("dev.rivetenvoy.client.Actor");
    private static final String ID = "actorId";
    private static final String NAME = "actorName";

    public void enter() {
        MDC.put(ID, id);
        MDC.put(NAME, name);
    }

    private void leave() {
        MDC.remove(ID);
        MDC.remove(NAME);
    }

    public void warn(String what, @Nullable Throwable cause) {
        inContext(() -> LOG.warn("{}: {}", this, what, cause));
    }

    public void debug(String what) {
        if (LOG.isDebugEnabled()) {
            inContext(() -> LOG.debug("{}: {}", this, what));
        }
    }

    @Override
    public String toString() {
        // On engine 2 a client can choose any name, a line break included.
        return "actor " + name.replaceAll("\\p{Cntrl}", "?") + " " + id + " (generation " + generation + ")";
    }

    private void inContext(Runnable line) {
        if (id.equals(MDC.get(ID))) {
            line.run();
            return;
        }
        enter();
        try {
            line.run();
        } finally {
            leave();
        }
    }
}
