package dev.rivetenvoy.harness.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.awaitility.Awaitility.await;

import dev.rivetenvoy.harness.probe.ProbeHost;
import dev.rivetenvoy.harness.support.ChildHost;
import dev.rivetenvoy.protocol.BareWriter;
import dev.rivetenvoy.protocol.Checkpoint;
import dev.rivetenvoy.protocol.Command;
import dev.rivetenvoy.protocol.CommandWrapper;
import dev.rivetenvoy.protocol.EnvoyCodec;
import dev.rivetenvoy.protocol.Event;
import dev.rivetenvoy.protocol.EventWrapper;
import dev.rivetenvoy.protocol.KvRequest;
import dev.rivetenvoy.protocol.KvResponse;
import dev.rivetenvoy.protocol.ToEnvoy;
import dev.rivetenvoy.protocol.ToRivet;
import dev.rivetenvoy.protocol.TunnelDown;
import dev.rivetenvoy.protocol.TunnelUp;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** The least engine that a host will join: one socket, no storage, and no cost to speak of. It shows the host's own limits. */
public final class LoopbackEngine implements AutoCloseable {
    private static final byte[] EMPTY = {};
    private static final Map<String, String> HEADERS =
            Map.of("host", "127.0.0.1:6420", "user-agent", "loopback", "accept", "*/*");
    private static final Command.PreloadedKv NOTHING_STORED =
            new Command.PreloadedKv(List.of(), List.of(), List.of(EMPTY));

    /** Hears one tunnel, on the engine's thread. */
    public interface Listener {
        void heard(long tunnel, TunnelUp message);
    }

    public final AtomicInteger running = new AtomicInteger();
    public final AtomicInteger stopped = new AtomicInteger();
    public final AtomicInteger sessions = new AtomicInteger();
    public final AtomicInteger commandAcks = new AtomicInteger();

    private final ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    private final Map<Long, Listener> tunnels = new ConcurrentHashMap<>();
    private final AtomicLong tunnelIds = new AtomicLong();
    private final BareWriter scratch = new BareWriter();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private volatile Socket socket;
    private DataOutputStream out = new DataOutputStream(OutputStream.nullOutputStream());

    public LoopbackEngine() throws IOException {
        new Thread(this::serve, "loopback-engine").start();
        every(Duration.ofSeconds(3), () -> send(new ToEnvoy.Ping(0)));
    }

    /** Starts the probe host in a JVM of its own, and waits until it has joined. */
    public ChildHost host(String... jvmOptions) throws IOException {
        int before = sessions.get();
        ChildHost host = ChildHost.start(
                ProbeHost.class, Map.of("RIVET_ENDPOINT", "http://127.0.0.1:" + server.getLocalPort()), jvmOptions);
        awaitCount(sessions, before + 1);
        return host;
    }

    public static void awaitCount(AtomicInteger counter, int count) {
        await().atMost(Duration.ofMinutes(2)).pollInterval(Duration.ofMillis(2)).until(() -> counter.get() >= count);
    }

    /** Starts the actors numbered from {@code first}, one command to a message, and waits until they run. */
    public void start(String name, int first, int count) {
        int goal = running.get() + count;
        for (int i = first; i < first + count; i++) {
            send(new ToEnvoy.Commands(List.of(new CommandWrapper(
                    new Checkpoint(id(i), 0, 1),
                    new Command.Start(name, "key-" + i, 1, null, List.of(), NOTHING_STORED)))));
        }
        flush();
        awaitCount(running, goal);
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    public void every(Duration period, Runnable task) {
        timer.scheduleAtFixedRate(
                () -> {
                    task.run();
                    flush();
                },
                period.toNanos(),
                period.toNanos(),
                TimeUnit.NANOSECONDS);
    }

    /** Returns the tunnel's id. */
    public long get(int actor, String path, Listener listener) {
        long tunnel = open(listener);
        send(tunnel, 0, new TunnelDown.RequestStart(id(actor), 0L, "GET", path, HEADERS, null, true, true));
        send(tunnel, 1, new TunnelDown.RequestChunk(EMPTY, true));
        return tunnel;
    }

    public void socket(int actor, String path, String protocols, Listener listener) {
        send(
                open(listener),
                0,
                new TunnelDown.SocketOpen(id(actor), 0L, path, Map.of("sec-websocket-protocol", protocols)));
    }

    public void send(long tunnel, int index, TunnelDown message) {
        send(new ToEnvoy.Tunnel(tunnel, index & 0xFFFF, message));
    }

    /** Needed only off the engine's thread. */
    public synchronized void flush() {
        try {
            out.flush();
        } catch (IOException closed) {
            out = new DataOutputStream(OutputStream.nullOutputStream());
        }
    }

    public void cut() throws IOException {
        socket.close();
    }

    @Override
    public void close() throws IOException {
        timer.shutdownNow();
        server.close();
        cut();
    }

    /** As long as a real id. */
    private static String id(int actor) {
        return "loopbackactor0000000" + (1_000_000_000 + actor);
    }

    private long open(Listener listener) {
        long tunnel = tunnelIds.incrementAndGet();
        tunnels.put(tunnel, listener);
        return tunnel;
    }

    private synchronized void send(ToEnvoy message) {
        scratch.reset();
        EnvoyCodec.encode(message, scratch);
        int size = scratch.size();
        try {
            out.writeShort(0x8200 | (size < 126 ? size : size <= 0xFFFF ? 126 : 127));
            if (size > 0xFFFF) {
                out.writeLong(size);
            } else if (size >= 126) {
                out.writeShort(size);
            }
            out.write(scratch.array(), 0, size);
        } catch (IOException closed) {
            out = new DataOutputStream(OutputStream.nullOutputStream());
        }
    }

    private void serve() {
        while (!server.isClosed()) {
            try (Socket accepted = server.accept()) {
                socket = accepted;
                accepted.setTcpNoDelay(true);
                session(accepted);
            } catch (IOException | NoSuchAlgorithmException ended) {
                tunnels.clear();
            }
        }
    }

    private void session(Socket accepted) throws IOException, NoSuchAlgorithmException {
        // Whatever the input so far has caused goes out before the next wait.
        DataInputStream in = new DataInputStream(new BufferedInputStream(
                new FilterInputStream(accepted.getInputStream()) {
                    @Override
                    public int read(byte[] into, int offset, int length) throws IOException {
                        flush();
                        return super.read(into, offset, length);
                    }
                },
                1 << 16));
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            head.append((char) in.readUnsignedByte());
        }
        String key = head.toString().replaceFirst("(?is).*sec-websocket-key: (\\S+).*", "$1");
        byte[] proof = MessageDigest.getInstance("SHA-1")
                .digest((key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11").getBytes(US_ASCII));
        synchronized (this) {
            out = new DataOutputStream(new BufferedOutputStream(accepted.getOutputStream(), 1 << 16));
            out.writeBytes(
                    "HTTP/1.1 101 OK\r\nupgrade: websocket\r\nconnection: upgrade\r\nsec-websocket-protocol: rivet\r\nsec-websocket-accept: "
                            + Base64.getEncoder().encodeToString(proof) + "\r\n\r\n");
        }
        while ((in.readUnsignedByte() & 0x0F) == 2) {
            int length = in.readUnsignedByte() & 0x7F;
            int size = length < 126 ? length : length == 126 ? in.readUnsignedShort() : (int) in.readLong();
            long mask = Integer.toUnsignedLong(in.readInt()) * 0x1_0000_0001L;
            ByteBuffer payload = ByteBuffer.allocate(size + Long.BYTES);
            in.readFully(payload.array(), 0, size);
            for (int at = 0; at < size; at += Long.BYTES) {
                payload.putLong(at, payload.getLong(at) ^ mask);
            }
            received(EnvoyCodec.decodeToRivet(payload.limit(size)));
        }
    }

    private void received(ToRivet message) {
        if (message instanceof ToRivet.Tunnel tunnel) {
            boolean last = tunnel.message() instanceof TunnelUp.ResponseStart start
                    ? !start.stream()
                    : tunnel.message() instanceof TunnelUp.ResponseChunk chunk && chunk.finish();
            (last ? tunnels.remove(tunnel.tunnelId()) : tunnels.get(tunnel.tunnelId()))
                    .heard(tunnel.tunnelId(), tunnel.message());
        } else if (message instanceof ToRivet.Metadata) {
            send(new ToEnvoy.Init(120_000, 30_000, 32 << 20));
            sessions.incrementAndGet();
        } else if (message instanceof ToRivet.Kv kv) {
            send(new ToEnvoy.Kv(
                    kv.requestId(),
                    kv.request() instanceof KvRequest.Put
                            ? new KvResponse.Stored()
                            : new KvResponse.Scanned(List.of(), List.of(), List.of())));
        } else if (message instanceof ToRivet.AckCommands acks) {
            commandAcks.addAndGet(acks.checkpoints().size());
        } else if (message instanceof ToRivet.Events batch) {
            send(new ToEnvoy.AckEvents(
                    batch.events().stream().map(EventWrapper::checkpoint).toList()));
            batch.events().forEach(this::happened);
        }
    }

    private void happened(EventWrapper event) {
        if (event.event() instanceof Event.SleepIntent) {
            send(new ToEnvoy.Commands(List.of(new CommandWrapper(
                    new Checkpoint(event.checkpoint().actorId(), 0, 2),
                    new Command.Stop(Command.StopCause.SLEEP_INTENT)))));
        } else if (event.event() instanceof Event.Running) {
            running.incrementAndGet();
        } else if (event.event() instanceof Event.Stopped end && end.ok()) {
            stopped.incrementAndGet();
        }
    }
}
