package dev.rivetenvoy.actors.internal.host;

import dev.rivetenvoy.actors.internal.state.Output;
import dev.rivetenvoy.actors.internal.state.Store;
import dev.rivetenvoy.actors.internal.value.JsonTrees;
import dev.rivetenvoy.actors.internal.wire.Encoding;
import dev.rivetenvoy.client.JsonCodec;
import dev.rivetenvoy.client.http.Response;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Makes the parts of a raw response that come after its handler wait for the saves before them. */
final class HeldResponse {
    private HeldResponse() {}

    static Response of(Response response, TypedContext context) throws IOException {
        if (response.body() instanceof Response.Later later) {
            return Response.later(later.response().thenCompose(ready -> held(ready, context)));
        }
        if (response.body() instanceof Response.Streamed streamed) {
            return withHeadOf(response, Response.stream(out -> streamed.writer().write(new Gate(out, context.store))));
        }
        if (response.body() instanceof Response.Json json) {
            // Now, because it may hold state, which can be read only in the turn.
            Optional<JsonCodec> codec = context.actor.config().jsonCodec();
            return withHeadOf(
                    response,
                    Response.bytes(
                            codec.isPresent()
                                    ? codec.get().write(json.value())
                                    : JsonTrees.write(
                                            context.definition
                                                    .contracts
                                                    .binder()
                                                    .toTree(json.value()),
                                            false)));
        }
        return response;
    }

    /** The turn that completes a later response may have changed what it tells of. */
    private static CompletableFuture<Response> held(Response ready, TypedContext context) {
        CompletableFuture<Response> released = new CompletableFuture<>();
        try {
            Response response = of(ready, context);
            context.store.hold(
                    new Output() {
                        @Override
                        public void release() {
                            released.complete(response);
                        }

                        @Override
                        public void drop() {
                            released.complete(Verdict.UNKNOWN.toResponse(Encoding.JSON));
                        }
                    },
                    size(response));
        } catch (IOException unwritable) {
            released.completeExceptionally(unwritable);
        }
        return released;
    }

    static int size(Response response) {
        return response.body() instanceof Response.Bytes body ? body.bytes().length : 0;
    }

    private static Response withHeadOf(Response head, Response body) {
        Response joined = body.withStatus(head.status());
        Set<String> seen = new HashSet<>();
        for (Map.Entry<String, String> header : head.headers()) {
            joined = seen.add(header.getKey())
                    ? joined.withHeader(header.getKey(), header.getValue())
                    : joined.addHeader(header.getKey(), header.getValue());
        }
        return joined;
    }

    /** A writer may have been handed its bytes by a turn that is still running. */
    private static final class Gate extends FilterOutputStream {
        private final Store store;

        Gate(OutputStream out, Store store) {
            super(out);
            this.store = store;
        }

        @Override
        public void write(int b) throws IOException {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            store.awaitAllChanges();
            out.write(bytes, offset, length);
        }
    }
}
