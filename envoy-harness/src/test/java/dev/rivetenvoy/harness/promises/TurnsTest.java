package dev.rivetenvoy.harness.promises;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.harness.support.RemoteActor;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** When an actor keeps its turn and when it gives it up, as {@code docs/actors.md} describes. */
class TurnsTest {
    @AutoClose
    private final Stage stage = new Stage();

    @Test
    void storageCallsKeepTheTurnSoNoUpdateIsLost() {
        RemoteActor actor = stage.serve((context, request) -> {
            int count = context.kv().getString("count").map(Integer::parseInt).orElse(0) + 1;
            context.sql().execute("CREATE TABLE IF NOT EXISTS t (a)");
            context.kv().put("count", Integer.toString(count));
            return Response.json(count);
        });
        actor.text("/");
        List<CompletableFuture<HttpResponse<String>>> calls =
                IntStream.range(0, 20).mapToObj(i -> actor.getAsync("/")).toList();
        assertThat(calls.stream().map(call -> Integer.valueOf(call.join().body())))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.rangeClosed(2, 21).boxed().toList());
    }

    @Test
    void waitingForABodyGivesUpTheTurn() throws IOException {
        RemoteActor actor = stage.serve((context, request) -> {
            stage.log.add("began " + request.path());
            stage.log.add("read " + request.text() + " " + context.holdsTurn());
            return Response.status(204);
        });
        try (Socket upload = actor.raw("POST", "/upload", "transfer-encoding: chunked")) {
            upload.getOutputStream().write("1\r\na\r\n".getBytes(US_ASCII));
            stage.awaitLogged("began /upload");
            actor.post("/other", "x");
            upload.getOutputStream().write("1\r\nb\r\n0\r\n\r\n".getBytes(US_ASCII));
            stage.awaitLogged("read ab true");
        }
        assertThat(stage.log).containsExactly("began /upload", "began /other", "read x true", "read ab true");
    }

    @Test
    void aWriterAndABackgroundTaskHoldNoTurnUntilTheyTakeOne() {
        CountDownLatch taskEnded = new CountDownLatch(1);
        RemoteActor actor = stage.serve((context, request) -> {
            context.background(() -> {
                stage.log.add("task " + context.holdsTurn() + " " + context.inTurn(context::holdsTurn));
                taskEnded.countDown();
            });
            return Response.stream(out -> {
                taskEnded.await();
                stage.log.add("writer " + context.holdsTurn() + " " + context.inTurn(context::holdsTurn));
            });
        });
        actor.text("/");
        assertThat(stage.log).containsExactly("task false true", "writer false true");
    }

    @Test
    void aTransactionCannotGiveUpTheTurn() {
        RemoteActor actor = stage.serve((context, request) -> Response.text(String.valueOf(
                catchThrowable(() -> context.sql().transaction(() -> context.outsideTurn(() -> "unreached"))))));
        assertThat(actor.text("/")).contains("IllegalStateException", "SQL transaction");
    }
}
