package dev.rivetenvoy.harness.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.Task;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.http.WebSocket;
import dev.rivetenvoy.client.http.WebSocketMessage;
import java.io.IOException;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** The actor that {@code acceptance/probe-actor.md} describes. */
public final class Probe implements ActorCallbacks {
    private static final Response PONG = Response.text("pong");
    private static final Response NO_CONTENT = Response.status(204);
    private static final int WRITE_BYTES = 64 * 1024;
    private static final byte[] PATTERN = pattern();

    private record Info(String actorId, long pid, String instance, long startedAt) {}

    private record Digest(long bytes, String sha256) {}

    private final ActorContext context;
    private final Info info;
    private final AtomicInteger writers = new AtomicInteger();

    public Probe(ActorContext context) {
        this.context = context;
        info = new Info(
                context.id(),
                ProcessHandle.current().pid(),
                Long.toHexString(ThreadLocalRandom.current().nextLong()),
                context.now().toEpochMilli());
    }

    @Override
    public Response onRequest(Request request) throws Exception {
        List<String> path = request.segments();
        return switch (path.isEmpty() ? "" : path.get(0)) {
            case "ping" -> PONG;
            case "info" -> Response.json(info);
            case "echo" -> echo(request);
            case "digest" -> digest(request);
            case "bytes" -> Response.stream(out -> counted(() -> writePattern(out, number(request, "n"))));
            case "ticks" ->
                Response.events(events -> counted(() -> {
                    for (long i = 0; i < number(request, "n"); i++) {
                        events.send(Long.toString(i));
                        Thread.sleep(number(request, "everyMs"));
                    }
                }));
            case "streams" -> Response.json(Map.of("open", writers.get()));
            case "slow" -> {
                pause(number(request, "ms"));
                yield Response.text("done");
            }
            case "status" -> Response.status(Integer.parseInt(path.get(1)));
            case "fail" -> throw new IllegalStateException("secret-detail");
            case "fail-midway" ->
                Response.stream(out -> {
                    out.write("partial".getBytes(UTF_8));
                    out.flush();
                    Thread.sleep(100);
                    throw new IllegalStateException("secret-detail");
                });
            case "kv", "kv-fill", "sql", "sql-transaction" -> StorageRoutes.serve(context, request, path);
            case "alarm" -> done(() -> context.setAlarm(context.now().plusMillis(number(request, "inMs"))));
            case "sleep" -> done(context::sleep);
            case "destroy" -> done(context::destroy);
            default -> Response.status(404);
        };
    }

    @Override
    public void onWebSocket(WebSocket socket) {
        if (socket.path().equals("/hibernate")) {
            socket.hibernate();
        }
    }

    @Override
    public void onMessage(WebSocket socket, WebSocketMessage message) {
        boolean command = !message.isBinary() && message.bytes().length > 0 && message.bytes()[0] == '!';
        if (!command) {
            socket.send(message);
            return;
        }
        String[] words = message.text().split(" ", 3);
        switch (words[0]) {
            case "!instance" -> socket.send(info.instance);
            case "!close" -> socket.close(Integer.parseInt(words[1]), words.length > 2 ? words[2] : "");
            case "!burst" ->
                IntStream.range(0, Integer.parseInt(words[1])).forEach(i -> socket.send(Integer.toString(i)));
            default -> socket.send(message);
        }
    }

    static long number(Request request, String name) {
        return request.query(name).map(Long::parseLong).orElse(0L);
    }

    static Response done(Task task) throws Exception {
        task.run();
        return NO_CONTENT;
    }

    private static Response echo(Request request) {
        Response response = Response.stream(request.body()::transferTo)
                .withHeader("x-method", request.method())
                .withHeader("x-query", request.rawQuery());
        return request.header("x-echo")
                .map(value -> response.withHeader("x-echo", value))
                .orElse(response);
    }

    private Response digest(Request request) throws Exception {
        pause(number(request, "pauseMs"));
        MessageDigest sha256 = MessageDigest.getInstance("SHA-256");
        long bytes = request.body().transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), sha256));
        return Response.json(new Digest(bytes, HexFormat.of().formatHex(sha256.digest())));
    }

    private void pause(long millis) throws InterruptedException {
        context.runOutsideTurn(() -> Thread.sleep(millis));
    }

    private void counted(Task writer) throws Exception {
        writers.incrementAndGet();
        try {
            writer.run();
        } finally {
            writers.decrementAndGet();
        }
    }

    private static void writePattern(OutputStream out, long total) throws IOException {
        for (long at = 0; at < total; at += WRITE_BYTES) {
            out.write(PATTERN, (int) (at % 251), (int) Math.min(WRITE_BYTES, total - at));
        }
    }

    private static byte[] pattern() {
        byte[] bytes = new byte[WRITE_BYTES + 251];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) (i % 251);
        }
        return bytes;
    }
}
