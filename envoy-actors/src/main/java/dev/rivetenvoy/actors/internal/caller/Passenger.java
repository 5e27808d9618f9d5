package dev.rivetenvoy.actors.internal.caller;

import dev.rivetenvoy.actors.client.ActorCallException;
import dev.rivetenvoy.actors.internal.wire.CallAnswer;

/** A call, as the two ways that are faster than HTTP see it. One method is called, on a thread that must not block. */
interface Passenger {
    void answered(CallAnswer answer);

    /** The call may have run, and no answer will come. */
    void lost(ActorCallException reason);

    /** The call did not begin, and should go over HTTP. */
    void notCarried();
}
