package dev.rivetenvoy.harness.bench;

import dev.rivetenvoy.actors.client.ActorClient;
import dev.rivetenvoy.actors.client.ActorConnection;
import dev.rivetenvoy.actors.client.ActorDirectory;
import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.harness.probe.ProbeHost;
import dev.rivetenvoy.harness.support.ChildHost;
import dev.rivetenvoy.harness.support.Engines;
import dev.rivetenvoy.harness.support.Gateway;
import dev.rivetenvoy.harness.support.Node;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Map;
import java.util.function.LongSupplier;

/** Measures calls that cross the engine, one at a time, beside the official SDK and its client. */
public final class Calls {
    private static final int ROUNDS = 3;
    private static final int CALLS_PER_ASK = 50;
    private static final long BALANCE = 7;

    private static final String JAVASCRIPT = """
            import { createClient } from "rivetkit/client";
            const [endpoint, namespace, token, key, roundMs] = process.argv.slice(2);
            const account = createClient({ endpoint, namespace, token }).account.get([key]);
            const rates = [];
            for (const ms of [3 * roundMs, roundMs, roundMs, roundMs]) {
              const start = performance.now();
              let calls = 0;
              for (; performance.now() - start < ms; calls++) {
                if ((await account.balance()) !== 7) throw new Error("wrong balance");
              }
              rates.push((1000 * calls) / (performance.now() - start));
            }
            console.log(rates.slice(1).sort((a, b) => a - b)[1]);
            process.exit(0);
            """;

    public interface Account {
        long deposit(String ref, long amount);

        long balance();

        long ask(String toKey, int times);
    }

    /** Two hosts, each in a pool of its own, with one account on each. The second account holds the balance. */
    private record Pair(ActorDirectory<Account> accounts, String first, String second) {
        Pair {
            accounts.withPool(first).getOrCreate(first).proxy().balance();
            accounts.withPool(second).getOrCreate(second).proxy().deposit("first", BALANCE);
        }
    }

    private final LocalEngine engine = Engines.v3();
    private final long roundMs;

    private Calls(long roundMs) {
        this.roundMs = roundMs;
    }

    /** Takes the length of a round in milliseconds. */
    public static void main(String[] args) throws Exception {
        new Calls(args.length == 0 ? 3000 : Long.parseLong(args[0])).run();
        System.exit(0);
    }

    private void run() throws Exception {
        try (ActorClient client = ActorClient.create(engine.config().build())) {
            ActorDirectory<Account> accounts = client.directory(Account.class);
            double[] ours = ours(accounts);
            double[] official = official(accounts);
            System.out.println("| Calls a second | Here | Official | Ratio |\n| --- | --: | --: | --: |");
            String[] names = {"A proxy, beside a JavaScript handle", "From actor to actor, on two hosts"};
            for (int i = 0; i < names.length; i++) {
                System.out.printf(
                        "| %s | %,.0f | %,.0f | %.1f |%n", names[i], ours[i], official[i], ours[i] / official[i]);
            }
        }
    }

    @SuppressWarnings("try") // The hosts only have to run.
    private double[] ours(ActorDirectory<Account> accounts) throws Exception {
        String first = Engines.newPool();
        String second = Engines.newPool();
        try (ChildHost one = ChildHost.start(ProbeHost.class, engine, first);
                ChildHost two = ChildHost.start(ProbeHost.class, engine, second)) {
            new Gateway(engine).awaitHosts(first, 1);
            new Gateway(engine).awaitHosts(second, 1);
            Pair pair = new Pair(accounts, first, second);
            return new double[] {rate(accounts.get(second).proxy()::balance), betweenHosts(pair)};
        }
    }

    private double[] official(ActorDirectory<Account> accounts) throws Exception {
        String first = Engines.newPool();
        String second = Engines.newPool();
        Process one = Node.peer(engine, first);
        Process two = Node.peer(engine, second);
        try {
            Pair pair = new Pair(accounts, first, second);
            Files.writeString(Node.FOLDER.resolve("calls.mjs"), JAVASCRIPT);
            Map.Entry<Integer, String> run = Node.run(
                    "node", "calls.mjs", engine.endpoint(), engine.namespace(), engine.token(), second, "" + roundMs);
            if (run.getKey() != 0) {
                throw new IllegalStateException(run.getValue());
            }
            String[] lines = run.getValue().strip().split("\n", -1);
            return new double[] {Double.parseDouble(lines[lines.length - 1]), betweenHosts(pair)};
        } finally {
            one.destroyForcibly();
            two.destroyForcibly();
        }
    }

    private double betweenHosts(Pair pair) {
        try (ActorConnection<Account> from = pair.accounts.get(pair.first).connect()) {
            Account asker = from.proxy();
            return CALLS_PER_ASK * rate(() -> asker.ask(pair.second, CALLS_PER_ASK));
        }
    }

    /** Returns the median of the rounds, after a warm-up as long as all of them. */
    private double rate(LongSupplier call) {
        round(call, ROUNDS * roundMs);
        double[] rates = new double[ROUNDS];
        Arrays.setAll(rates, i -> round(call, roundMs));
        Arrays.sort(rates);
        return rates[ROUNDS / 2];
    }

    private static double round(LongSupplier call, long millis) {
        long start = System.nanoTime();
        long calls = 0;
        for (; System.nanoTime() - start < millis * 1_000_000; calls++) {
            if (call.getAsLong() != BALANCE) {
                throw new IllegalStateException("Wrong balance");
            }
        }
        return calls * 1e9 / (System.nanoTime() - start);
    }
}
