package dev.rivetenvoy.devkit.internal.engine;

import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.devkit.internal.world.Machine;
import dev.rivetenvoy.devkit.internal.world.World;
import dev.rivetenvoy.protocol.Command;
import dev.rivetenvoy.protocol.CommandWrapper;
import dev.rivetenvoy.protocol.ToEnvoy;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * An engine with no process, port or clock of its own. It has one namespace, and every pool exists. Where the two engine
 * lines differ it follows engine 3, except where a comment says otherwise.
 */
public final class ModelEngine {
    public static final String TOKEN = "in-memory";

    /** The name is reserved, so a request that misses the platform can reach nothing. */
    private static final String ENDPOINT = "http://in-memory.invalid";

    private final World world;
    private final Machine machine;
    private final Weather weather;
    private final SplittableRandom random;
    private final Map<String, Node> nodes = new LinkedHashMap<>();
    private final Directory directory;
    private final Placement placement;
    private final Hosts hosts;
    private final Gateway gateway;
    private final ManagementApi api;

    public ModelEngine(World world, Weather weather, Duration lostThreshold, long seed) {
        this.world = world;
        this.weather = weather;
        machine = new Machine(world);
        random = new SplittableRandom(seed);
        directory = new Directory(world);
        placement = new Placement(machine, weather, directory, nodes.values(), random.split());
        hosts = new Hosts(
                machine, weather, nodes, placement, new StorageDesk(machine, weather, directory), lostThreshold);
        Tokens tokens = new Tokens(world);
        gateway = new Gateway(machine, directory, placement, tokens);
        api = new ManagementApi(world, directory, placement, tokens);
    }

    /** Returns settings for a host or a caller on the computer. */
    public static EnvoyConfig.Builder config(Computer computer) {
        return EnvoyConfig.builder().endpoint(ENDPOINT).token(TOKEN).platform(computer);
    }

    public synchronized Computer newComputer(String name) {
        return new Computer(this, world, random.split(), name);
    }

    /** Returns where the engine's own events run. */
    public Machine machine() {
        return machine;
    }

    /** In an event: sets whether healthy links go without pings, as they do at first. */
    public void vouchForHealthyLinks(boolean on) {
        hosts.vouchForHealthyLinks(on);
    }

    /** In an event: tells one of the actors, if it runs, to make way. */
    public void evict(RandomGenerator which) {
        List<Actor> all = List.copyOf(directory.all());
        if (!all.isEmpty()) {
            placement.stop(all.get(which.nextInt(all.size())), Command.StopCause.GOING_AWAY);
        }
    }

    /** In an event: sends each host one of its session's commands again, whether or not it was acknowledged. */
    public void repeatCommands(RandomGenerator which) {
        for (Node node : nodes.values()) {
            if (node.session != null && !node.session.recentCommands.isEmpty()) {
                List<CommandWrapper> sent = node.session.recentCommands;
                node.session.send(new ToEnvoy.Commands(List.of(sent.get(which.nextInt(sent.size())))));
            }
        }
    }

    /** While the world rests: returns whether this generation is the one that the engine takes to be running. */
    public boolean isCurrent(String actorId, long generation) {
        Actor actor = directory.find(actorId);
        return actor != null && actor.node != null && actor.generation == generation;
    }

    /** While the world rests: frees what SQLite holds outside the heap. */
    public void closeDatabases() {
        directory.all().forEach(actor -> actor.database.disconnect());
    }

    Hosts hosts() {
        return hosts;
    }

    Weather weather() {
        return weather;
    }

    void arrived(Tunnel tunnel) {
        if (tunnel.head.target().startsWith(Gateway.PREFIX)) {
            gateway.route(tunnel);
        } else if (tunnel instanceof HttpCall call) {
            api.serve(call);
        } else {
            tunnel.refuse(Refusal.NO_SUCH_ROUTE);
        }
    }
}
