package dev.rivetenvoy.harness.probe;

import dev.rivetenvoy.actors.ActorHooks;
import dev.rivetenvoy.actors.Connection;
import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.Queue;
import dev.rivetenvoy.actors.StateList;
import dev.rivetenvoy.actors.UserError;
import java.util.List;
import java.util.Optional;

/** An inbox, written as a user would write it. */
public final class InboxActor implements Inbox, ActorHooks {
    private record Input(Optional<String> url) {}

    private record Params(Optional<String> name) {}

    private final Context context;
    private final Witness witness;
    private final StateList<String> history;
    private final Queue<Text> notes;

    public InboxActor(Context context) {
        this.context = context;
        witness = new Witness(context.input(Input.class).flatMap(Input::url));
        history = context.stateList("history", String.class);
        notes = context.queue(NOTES).capacity(100).consume(Receipt.class, this::handle);
    }

    private Receipt handle(Text note) throws Exception {
        if (witness.isListening()) {
            context.outsideTurn(() -> witness.call(note.text()));
        }
        history.add(note.text());
        return new Receipt(history.size(), note.text());
    }

    @Override
    public void onConnect(Connection connection) {
        if (connection.params(Params.class).flatMap(Params::name).equals(Optional.of("banned"))) {
            throw new UserError("banned", "You are banned");
        }
    }

    @Override
    public Info info() {
        return new Info(witness.instance());
    }

    @Override
    public List<String> history() {
        return history;
    }

    @Override
    public void add(String text) {
        notes.send(new Text(text));
    }

    @Override
    public void pause() {
        notes.pause();
    }

    @Override
    public void resume() {
        notes.resume();
    }

    @Override
    public void sleep() {
        context.sleep();
    }
}
