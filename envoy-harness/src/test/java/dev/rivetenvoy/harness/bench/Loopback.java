package dev.rivetenvoy.harness.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.harness.support.ChildHost;
import dev.rivetenvoy.protocol.TunnelDown;
import dev.rivetenvoy.protocol.TunnelUp;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/** The whole client, in a JVM of its own with default flags, against the {@link LoopbackEngine}. Arguments name the parts to run. */
public final class Loopback {
    private static final int WARM_SECONDS = 8;
    private static final int SECONDS = 8;
    private static final String[] FLAGS = Arrays.stream(
                    System.getProperty("host.flags", "").split(" ", -1))
            .filter(flag -> !flag.isEmpty())
            .toArray(String[]::new);

    private final LoopbackEngine engine;
    private final ChildHost host;
    private final LongAdder done = new LongAdder();

    private Loopback(LoopbackEngine engine, ChildHost host) {
        this.engine = engine;
        this.host = host;
    }

    public static void main(String[] args) throws Exception {
        for (String part : args.length > 0
                ? List.of(args)
                : List.of(
                        "echo",
                        "http",
                        "action",
                        "quiet-paced",
                        "quiet-saturated",
                        "quiet-pinned",
                        "idle-probe-10000",
                        "idle-probe-100000",
                        "idle-room-10000",
                        "idle-room-100000")) {
            try (LoopbackEngine engine = new LoopbackEngine();
                    ChildHost host = engine.host(FLAGS)) {
                Loopback run = new Loopback(engine, host);
                String[] words = part.split("-", -1);
                System.out.printf(
                        "%-18s %s%n",
                        part,
                        switch (words[0]) {
                            case "echo" -> run.sockets("probe", "/websocket/echo", new byte[128]);
                            case "action" ->
                                run.sockets(
                                        "room",
                                        "/connect",
                                        HexFormat.of().parseHex("0400" + "0001" + "046563686f" + "0481626869"));
                            case "http" -> run.http();
                            case "quiet" ->
                                words[1].equals("pinned") ? run.pinned() : run.quiet(words[1].equals("paced"));
                            default -> run.idle(words[1], Integer.parseInt(words[2]));
                        });
            }
        }
    }

    /** 256 sockets on 64 actors, each with one message in flight. */
    private String sockets(String name, String path, byte[] payload) throws InterruptedException {
        engine.start(name, 0, 64);
        for (int i = 0; i < 256; i++) {
            int[] index = {1};
            engine.socket(i % 64, path, "rivet, rivet_encoding.bare", (tunnel, message) -> {
                // A typed actor greets with an event and an Init, and answers with frame 2.
                if (message instanceof TunnelUp.SocketOpen
                        || (message instanceof TunnelUp.SocketMessage data
                                && (name.equals("probe") || data.data()[2] == 2))) {
                    done.increment();
                    engine.send(tunnel, index[0]++, new TunnelDown.SocketMessage(payload, true));
                }
            });
        }
        return rate();
    }

    /** 256 requests in flight, on 64 actors. */
    private String http() throws InterruptedException {
        engine.start("probe", 0, 64);
        IntStream.range(0, 256).forEach(i -> keepCalling(i % 64));
        return rate();
    }

    /** Paced, each busy actor gets 200 requests a second and the download at most 200 MiB, about a real engine's best. Otherwise all go as fast as they can. */
    private String quiet(boolean paced) throws InterruptedException {
        engine.start("probe", 0, 102);
        AtomicLong bytes = new AtomicLong();
        AtomicLong download = new AtomicLong();
        AtomicInteger index = new AtomicInteger(2);
        Runnable credit =
                () -> engine.send(download.get(), index.getAndIncrement(), new TunnelDown.ResponseWindow(bytes.get()));
        download.set(engine.get(100, "/request/bytes?n=" + Long.MAX_VALUE / 2, (tunnel, message) -> {
            bytes.addAndGet(
                    message instanceof TunnelUp.ResponseChunk chunk
                            ? chunk.body().length
                            : ((TunnelUp.ResponseStart) message).body().length);
            download.set(tunnel);
            if (!paced) {
                credit.run();
            }
        }));
        if (paced) {
            engine.every(Duration.ofMillis(5), () -> {
                IntStream.range(0, 100)
                        .forEach(actor -> engine.get(actor, "/request/ping", (tunnel, message) -> done.increment()));
                if (bytes.get() > 0) {
                    credit.run();
                }
            });
        } else {
            IntStream.range(0, 100).forEach(this::keepCalling);
        }
        engine.flush();
        TimeUnit.SECONDS.sleep(WARM_SECONDS);
        long[] before = {System.nanoTime(), done.sum(), bytes.get()};
        long[] nanos = new long[2000];
        Semaphore answered = new Semaphore(0);
        for (int i = 0; i < nanos.length; i++) {
            int sample = i;
            long start = System.nanoTime();
            engine.get(101, "/request/ping", (tunnel, message) -> {
                nanos[sample] = System.nanoTime() - start;
                answered.release();
            });
            engine.flush();
            answered.acquire();
            Thread.sleep(2);
        }
        Arrays.sort(nanos);
        double seconds = (System.nanoTime() - before[0]) / 1e9;
        return String.format(
                "p50 %.2f ms, p99 %.2f ms, beside %,.0f requests/s and %.0f MiB/s",
                nanos[nanos.length / 2] / 1e6,
                nanos[nanos.length * 99 / 100] / 1e6,
                (done.sum() - before[1]) / seconds,
                (bytes.get() - before[2]) / seconds / (1 << 20));
    }

    /** Saturated, with one core for the host and one for this driver, so that they do not take each other's. Linux only. */
    private String pinned() throws IOException, InterruptedException {
        long self = ProcessHandle.current().pid();
        pin(host.pid(), "1");
        pin(self, "0");
        try {
            return quiet(false);
        } finally {
            pin(self, "0-1023");
        }
    }

    private static void pin(long pid, String cores) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("taskset", "-acp", cores, "" + pid)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor())
                .isZero();
    }

    private String idle(String name, int count) throws Exception {
        engine.start(name, count, 1);
        long heapBefore = liveHeap();
        long start = System.nanoTime();
        engine.start(name, 0, count);
        long startMs = (System.nanoTime() - start) / 1_000_000;
        // A typed actor reports that it runs before its first save is answered, so it is not idle yet.
        Thread.sleep(3000);
        long heap = liveHeap();
        Thread.sleep(2000);
        long cpu = cpuNanos();
        Thread.sleep(10_000);
        long idleMs = (cpuNanos() - cpu) / 1_000_000;
        long threads = jcmd("Thread.print")
                .lines()
                .filter(line -> line.startsWith("\"envoy-"))
                .count();
        int acks = engine.commandAcks.get();
        start = System.nanoTime();
        engine.cut();
        LoopbackEngine.awaitCount(engine.commandAcks, acks + count);
        long reconnectMs = (System.nanoTime() - start) / 1_000_000;
        start = System.nanoTime();
        ProcessHandle.of(host.pid()).orElseThrow().destroy();
        LoopbackEngine.awaitCount(engine.stopped, count + 1);
        return String.format(
                "%,d B of heap each, %d threads, %d ms of CPU in 10 idle s; start %d ms, reconnect %d ms, drain %d ms",
                (heap - heapBefore) / count,
                threads,
                idleMs,
                startMs,
                reconnectMs,
                (System.nanoTime() - start) / 1_000_000);
    }

    private void keepCalling(int actor) {
        engine.get(actor, "/request/ping", (tunnel, message) -> {
            if (((TunnelUp.ResponseStart) message).status() == 200) {
                done.increment();
            }
            keepCalling(actor);
        });
    }

    private String rate() throws InterruptedException {
        engine.flush();
        TimeUnit.SECONDS.sleep(WARM_SECONDS);
        long[] before = {done.sum(), cpuNanos()};
        TimeUnit.SECONDS.sleep(SECONDS);
        double operations = (double) (done.sum() - before[0]);
        return String.format(
                "%,.0f a second, %,.0f for each second of host CPU",
                operations / SECONDS, operations * 1e9 / (cpuNanos() - before[1]));
    }

    private long cpuNanos() {
        return ProcessHandle.of(host.pid())
                .orElseThrow()
                .info()
                .totalCpuDuration()
                .orElseThrow()
                .toNanos();
    }

    private long liveHeap() throws IOException {
        return Long.parseLong(jcmd("GC.class_histogram").strip().replaceFirst("(?s).*\\s", ""));
    }

    private String jcmd(String command) throws IOException {
        return new String(
                new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "jcmd")
                                        .toString(),
                                "" + host.pid(),
                                command)
                        .start()
                        .getInputStream()
                        .readAllBytes(),
                UTF_8);
    }
}
