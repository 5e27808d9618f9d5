package dev.rivetenvoy.examples.chat;

import dev.rivetenvoy.actors.ActorHooks;
import dev.rivetenvoy.actors.Connection;
import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.StateList;
import dev.rivetenvoy.actors.UserError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps a room's latest messages, and tells everyone who is there. */
public final class ChatRoomActor implements ChatRoom, ActorHooks {
    private static final int KEPT_MESSAGES = 200;

    private record Member(String name) {}

    private final Context context;
    private final StateList<Message> messages;

    public ChatRoomActor(Context context) {
        this.context = context;
        messages = context.stateList("messages", Message.class);
    }

    @Override
    public void onConnect(Connection connection) {
        connection.setState(new Member(checked(
                "name", connection.params(Member.class).map(Member::name).orElse(""), 40)));
        context.broadcast(Events.class).members(members());
    }

    @Override
    public void onDisconnect(Connection connection) {
        context.broadcast(Events.class).members(members());
    }

    @Override
    public void say(String text) {
        long id = messages.isEmpty() ? 1 : messages.get(messages.size() - 1).id() + 1;
        Message message =
                new Message(id, nameOf(context.caller().orElseThrow()), checked("message", text, 2000), context.now());
        messages.add(message);
        if (messages.size() > KEPT_MESSAGES) {
            messages.remove(0);
        }
        context.broadcast(Events.class).message(message);
    }

    @Override
    public List<Message> recent() {
        return messages;
    }

    @Override
    public List<String> members() {
        return context.connections().stream()
                .map(ChatRoomActor::nameOf)
                .distinct()
                .sorted()
                .toList();
    }

    private static String nameOf(Connection connection) {
        return connection.state(Member.class).name();
    }

    private static String checked(String what, @Nullable String text, int limit) {
        if (text == null || text.isBlank() || text.length() > limit) {
            throw new UserError("invalid_" + what, "A " + what + " must have 1 to " + limit + " characters");
        }
        return text.strip();
    }
}
