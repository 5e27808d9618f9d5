package dev.rivetenvoy.actors.spi;

import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.RequestHead;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.http.WebSocket;
import dev.rivetenvoy.client.http.WebSocketMessage;
import dev.rivetenvoy.client.spi.ActorRuntime;

/**
 * What {@code envoy-inspector} registers with the {@link java.util.ServiceLoader}. Each actor type loads one, which all its
 * actors share. An actor has no {@link Endpoint} until somebody asks for one of the inspector's routes.
 */
public interface Inspector {
    /** The inspector of one start of an actor. Used in a turn. */
    interface Endpoint {
        /** Answers a request. */
        Response serve(Request request);

        /** Accepts a socket, or closes it. */
        void opened(WebSocket socket);

        /** Handles a socket's message. */
        void received(WebSocket socket, WebSocketMessage message);

        /** Hears that a socket has ended. */
        void closed(WebSocket socket);

        /** Hears that a turn has committed. It must change nothing. */
        void turnEnded();

        /** Returns whether anybody has shown a valid token to this start. */
        boolean hasAdmittedAnybody();
    }

    /** Hears that an actor is starting. It must not block. */
    void starting(ActorRuntime actor);

    /** Returns whether there is any token that this actor would accept. */
    boolean canBeOpened(ActorRuntime actor);

    /** Returns whether the request or socket is for one of the inspector's routes. */
    boolean serves(RequestHead head);

    /** Returns the endpoint for one start of an actor. */
    Endpoint attach(InspectedActor actor);
}
