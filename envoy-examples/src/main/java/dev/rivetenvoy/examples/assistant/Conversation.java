package dev.rivetenvoy.examples.assistant;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.sql.Sql;
import java.time.Duration;
import java.util.List;

/** One conversation. {@code POST} a message to get the reply as it is written; {@code GET} gives the history. */
public final class Conversation implements ActorCallbacks {
    /** What one side said. */
    public record Message(String role, String text) {}

    private final Sql sql;
    private final Model model;

    private Conversation(ActorContext context, Model model) {
        this.sql = context.sql();
        this.model = model;
    }

    public static ActorType type(Model model) {
        return ActorType.of("conversation", context -> new Conversation(context, model))
                .sleepAfterIdle(Duration.ofSeconds(30));
    }

    @Override
    public void onStart() {
        sql.migrate("CREATE TABLE messages (id INTEGER PRIMARY KEY, role TEXT NOT NULL, text TEXT NOT NULL)");
    }

    @Override
    public Response onRequest(Request request) {
        if (!request.method().equals("POST")) {
            return Response.json(history());
        }
        save("user", request.text());
        List<Message> history = history();
        // This runs beside the actor, so other requests are served while the model writes.
        return Response.events(events -> {
            StringBuilder reply = new StringBuilder();
            model.reply(history, token -> {
                reply.append(token);
                events.send(token);
            });
            save("assistant", reply.toString());
            events.send("done", "");
        });
    }

    private List<Message> history() {
        return sql.query(Message.class, "SELECT role, text FROM messages ORDER BY id");
    }

    private void save(String role, String text) {
        sql.execute("INSERT INTO messages (role, text) VALUES (?, ?)", role, text);
    }
}
