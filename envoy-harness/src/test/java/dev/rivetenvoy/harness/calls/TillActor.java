package dev.rivetenvoy.harness.calls;

import dev.rivetenvoy.actors.ActorHooks;
import dev.rivetenvoy.actors.Connection;
import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.State;
import dev.rivetenvoy.actors.UserError;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

final class TillActor implements Till, ActorHooks {
    /** What a test sees of its tills, and how it steers them. */
    static final class Probe {
        final List<String> log = new CopyOnWriteArrayList<>();
        final CompletableFuture<Void> goOn = new CompletableFuture<>();

        /** Runs inside each action that changes something. */
        volatile Runnable onChange = () -> {};

        volatile boolean locked;

        long count(String entry) {
            return log.stream().filter(entry::equals).count();
        }
    }

    private final Context context;
    private final Probe probe;
    private final State<Long> total;
    private List<String> kept = List.of();

    TillActor(Context context, Probe probe) {
        this.context = context;
        this.probe = probe;
        this.total = context.state("total", Long.class, 0L);
    }

    @Override
    public void onConnect(Connection connection) {
        probe.log.add("connect " + connection.request().target());
        if (probe.locked
                || connection
                        .params(Map.class)
                        .map(params -> params.containsKey("banned"))
                        .orElse(false)) {
            throw new UserError("banned", "Go away");
        }
    }

    @Override
    public void onDisconnect(Connection connection) {
        probe.log.add("disconnect");
    }

    @Override
    public long add(long amount) {
        probe.log.add("add");
        probe.onChange.run();
        return total.update(sum -> sum + amount);
    }

    @Override
    public long addThenRefuse(long amount) {
        add(amount);
        throw new UserError("refused", "No", Map.of("amount", amount));
    }

    @Override
    public long commitThenRefuse(long amount) {
        add(amount);
        context.commit();
        throw new UserError("refused", "No");
    }

    @Override
    public long addThenWait(long amount) {
        long sum = add(amount);
        context.outsideTurn(() -> {
            probe.log.add("waiting");
            try {
                return probe.goOn.get();
            } catch (Exception stopped) {
                throw new IllegalStateException(stopped);
            }
        });
        return sum;
    }

    @Override
    public long total() {
        return total.get();
    }

    @Override
    public void announce() {
        probe.log.add("announce");
        probe.onChange.run();
        context.broadcast(Events.class).announced();
    }

    @Override
    public List<String> swap(List<String> next) {
        List<String> last = kept;
        kept = next;
        return last;
    }

    @Override
    public String transport() {
        return context.caller()
                .orElseThrow()
                .request()
                .header("x-envoy-transport")
                .orElse("none");
    }

    @Override
    public int connections() {
        return context.connections().size();
    }

    @Override
    public String callingActor() {
        return context.callingActor().map(actor -> actor.name() + actor.key()).orElse("nobody");
    }

    @Override
    public String vault() {
        return "gold";
    }

    @Override
    public void destroy() {
        context.destroy();
    }
}
