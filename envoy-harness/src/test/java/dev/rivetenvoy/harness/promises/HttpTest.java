package dev.rivetenvoy.harness.promises;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.rivetenvoy.client.http.BadRequestException;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.harness.support.Engines;
import dev.rivetenvoy.harness.support.RemoteActor;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Requests, as {@code docs/http.md} describes them. The acceptance suite {@code tunnel} covers streams. */
class HttpTest {
    record Rename(String to) {}

    @AutoClose
    private final Stage stage = new Stage();

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Engines.BOTH)
    void aHandlerSeesTheRequestButNeverTheToken(LocalEngine engine) {
        RemoteActor actor = stage.on(engine).serve((context, request) -> {
            stage.log.addAll(List.of(
                    request.path(),
                    request.query("name").orElseThrow(),
                    request.cookie("seen").orElseThrow(),
                    request.header("X-Twice").orElseThrow().replace(" ", "")));
            return Response.text(request.target() + request.headers());
        });
        HttpResponse<String> answer = actor.send(
                actor.request("/a%20b/c?name=x%26y")
                        .header("cookie", "other=0; seen=1")
                        .header("x-twice", "1")
                        .header("x-twice", "2"),
                BodyHandlers.ofString());
        assertThat(answer.body()).contains("x-twice").doesNotContain(engine.token());
        assertThat(stage.log).containsExactly("/a%20b/c", "x&y", "1", engine == Engines.v3() ? "1,2" : "2");
    }

    @Test
    void aHeaderCanRepeatButCannotHoldALineBreak() {
        RemoteActor actor = stage.serve((context, request) -> Response.text(
                        String.valueOf(catchThrowable(() -> Response.status(200).withHeader("x-a", "1\r\nx-b: 2"))))
                .addHeader("set-cookie", "a=1")
                .addHeader("set-cookie", "b=2"));
        HttpResponse<String> answer = actor.get("/");
        assertThat(answer.headers().allValues("set-cookie")).containsExactlyInAnyOrder("a=1", "b=2");
        assertThat(answer.body()).contains("IllegalArgumentException");
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Engines.BOTH)
    void aBadBodyGetsA4xxThatSaysWhy(LocalEngine engine) {
        RemoteActor actor = stage.on(engine)
                .with(config -> config.maxBodyBytes(100_000))
                .serve((context, request) -> {
                    Rename rename = request.json(Rename.class);
                    if (rename.to().isEmpty()) {
                        throw new BadRequestException(422, "rename.empty", "Give a name", null);
                    }
                    return Response.json(rename);
                });
        assertThat(actor.post("/", "{\"to\":\"é\"}").body()).isEqualTo("{\"to\":\"é\"}");
        assertThat(actor.post("/", "{\"to\":").statusCode()).isEqualTo(400);
        assertThat(actor.post("/", "{\"to\":\"" + "x".repeat(100_000) + "\"}").statusCode())
                .isEqualTo(413);
        HttpResponse<String> refused = actor.post("/", "{\"to\":\"\"}");
        assertThat(refused.statusCode()).isEqualTo(422);
        assertThat(refused.body()).contains("Give a name");
    }

    @Test
    void aJsonBodyMayBeOneTextAsLongAsTheBoundAllows() {
        RemoteActor actor = stage.serve((context, request) ->
                Response.json(request.json(Rename.class).to().length()));
        assertThat(actor.post("/", "{\"to\":\"" + "x".repeat(20_500_000) + "\"}")
                        .body())
                .isEqualTo("20500000");
    }

    @Test
    void headAnd204And304SendNoBody() {
        RemoteActor actor = stage.serve((context, request) -> Response.text("body")
                .withStatus(Integer.parseInt(request.segments().get(0))));
        assertThat(List.of(actor.call("HEAD", "/200", ""), actor.get("/204"), actor.get("/304"), actor.get("/200")))
                .map(answer -> answer.statusCode() + answer.body())
                .containsExactly("200", "204", "304", "200body");
    }

    @Test
    void aBodyThatIsCutShortThrows() throws IOException {
        RemoteActor actor = stage.serve((context, request) -> {
            stage.log.add("reading");
            stage.log.add(catchThrowable(request::bytes) == null ? "read" : "threw");
            return Response.status(204);
        });
        try (Socket upload = actor.raw("POST", "/", "content-length: 1000000")) {
            upload.getOutputStream().write("x".repeat(100_000).getBytes(US_ASCII));
            stage.awaitLogged("reading");
        }
        Stage.eventually().until(() -> stage.log.size() == 2);
        assertThat(stage.log).containsExactly("reading", "threw");
    }

    @Test
    void aHandlerHearsThatItsClientLeft() throws IOException {
        RemoteActor actor = stage.serve((context, request) -> {
            request.onCancel(() -> stage.log.add("cancelled " + request.isCancelled()));
            stage.log.add("waiting " + request.isCancelled());
            return Response.later(new CompletableFuture<>());
        });
        try (Socket client = actor.raw("GET", "/")) {
            stage.awaitLogged("waiting false");
        }
        stage.awaitLogged("cancelled true");
    }

    @Test
    void answersCanComeLaterAndTooManyOpenRequestsGetA503() {
        CompletableFuture<Response> later = new CompletableFuture<>();
        RemoteActor actor = stage.with(config -> config.maxRequestsPerActor(1)).serve((context, request) -> {
            stage.log.add("waiting");
            return Response.later(later);
        });
        CompletableFuture<HttpResponse<String>> first = actor.getAsync("/");
        stage.awaitLogged("waiting");
        HttpResponse<String> second = actor.get("/");
        assertThat(second.statusCode()).isEqualTo(503);
        assertThat(second.body()).contains("actor_overloaded");
        later.complete(Response.text("at last"));
        assertThat(first.join().body()).isEqualTo("at last");
    }
}
