package dev.rivetenvoy.harness.probe;

import dev.rivetenvoy.actors.ActorHooks;
import dev.rivetenvoy.actors.Connection;
import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.State;
import dev.rivetenvoy.actors.StateList;
import dev.rivetenvoy.actors.UserError;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** A chat room, written as a user would write it. */
public final class RoomActor implements Room, ActorHooks {
    private record Input(Optional<String> topic) {}

    private record Params(Optional<String> name) {}

    private final String instance = UUID.randomUUID().toString();
    private final Context context;
    private final State<String> topic;
    private final State<Long> visits;
    private final StateList<Message> messages;

    public RoomActor(Context context) {
        this.context = context;
        topic = context.state(
                "topic",
                String.class,
                context.input(Input.class).flatMap(Input::topic).orElse("general"));
        visits = context.state("visits", Long.class, 0L);
        messages = context.stateList("messages", Message.class);
    }

    @Override
    public void onConnect(Connection connection) {
        String name = connection.params(Params.class).flatMap(Params::name).orElse("anonymous");
        if (name.equals("banned")) {
            throw new UserError("banned", "You are banned", Map.of("name", name));
        }
        connection.setState(name);
        connection.send(Events.class).welcome(name, topic.get());
    }

    @Override
    public Info info() {
        return new Info(context.key(), topic.get(), instance);
    }

    @Override
    public Object[] echo(Object... args) {
        return args;
    }

    @Override
    public Message post(String text) {
        return append(callerName(), text);
    }

    @Override
    public long visit() {
        return visits.update(count -> count + 1);
    }

    @Override
    public void shout(String text) {
        context.broadcast(Events.class).shout(text);
    }

    @Override
    public List<Message> history() {
        return messages;
    }

    @Override
    public List<String> members() {
        return context.connections().stream().map(RoomActor::nameOf).sorted().toList();
    }

    @Override
    public int whisper(String to, String text) {
        List<Connection> targets = context.connections().stream()
                .filter(connection -> nameOf(connection).equals(to))
                .toList();
        targets.forEach(connection -> connection.send(Events.class).whisper(callerName(), text));
        return targets.size();
    }

    @Override
    public void remind(long inMs, String text) {
        context.schedule(Room.class).after(Duration.ofMillis(inMs), room -> room.announce(text));
    }

    @Override
    public Message announce(String text) {
        return append("system", text);
    }

    @Override
    public void refuse(String reason) {
        throw new UserError("refused", "Refused: " + reason, Map.of("reason", reason, "limit", 3));
    }

    @Override
    public void crash() {
        throw new IllegalStateException("secret-detail");
    }

    @Override
    public void sleep() {
        context.sleep();
    }

    private Message append(String from, String text) {
        Message message =
                new Message(messages.size() + 1, from, text, context.now().toEpochMilli());
        messages.add(message);
        context.broadcast(Events.class).message(message);
        return message;
    }

    private String callerName() {
        return nameOf(context.caller().orElseThrow());
    }

    private static String nameOf(Connection connection) {
        return connection.state(String.class);
    }
}
