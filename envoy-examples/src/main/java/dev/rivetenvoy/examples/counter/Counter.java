package dev.rivetenvoy.examples.counter;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.storage.Kv;

/** Counts its requests, durably. */
public final class Counter implements ActorCallbacks {
    private final Kv kv;
    private long count;

    public Counter(ActorContext context) {
        kv = context.kv();
    }

    @Override
    public void onStart() {
        count = kv.getString("count").map(Long::parseLong).orElse(0L);
    }

    @Override
    public Response onRequest(Request request) {
        kv.put("count", Long.toString(count + 1));
        return Response.text(Long.toString(++count));
    }
}
