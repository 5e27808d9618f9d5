package dev.rivetenvoy.actors.internal.state;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.actors.Schedule;
import dev.rivetenvoy.actors.internal.contract.Contract;
import dev.rivetenvoy.actors.internal.contract.Signature;
import dev.rivetenvoy.actors.internal.contract.StateCodec;
import dev.rivetenvoy.actors.internal.cron.Cron;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An actor's schedules, kept in its store by time and by id, so that no operation reads them all. Used in a turn. */
public final class Schedules {
    private static final Logger LOG = LoggerFactory.getLogger(Schedules.class);

    /** How many run before other turns get theirs. */
    private static final int BATCH = 512;

    private static final int MAX_ID_BYTES = 256;
    private static final Instant LATEST = Instant.parse("9999-01-01T00:00:00Z");

    /** A call that this release cannot make is kept, since the next release, or the one rolled back to, may. */
    private static final Duration UNUSABLE_WAIT = Duration.ofMinutes(10);

    /** Makes scheduled calls. */
    public interface Runner {
        @Nullable
        Signature find(String action);

        /** Runs the call, and rolls it back if it throws. Returns false if it should run again at the next start. */
        boolean run(Contract.Call call);
    }

    /** @param cron empty if it runs once */
    private record Job(String id, long dueMs, String action, List<byte[]> arguments, String cron, String zone) {
        StoreKey key() {
            return byTime(dueMs, id);
        }

        Job at(Instant time) {
            return new Job(id, time.toEpochMilli(), action, arguments, cron, zone);
        }

        byte[] encode() {
            return new BareWriter()
                    .str(id)
                    .i64(dueMs)
                    .str(action)
                    .list(arguments, BareWriter::data)
                    .str(cron)
                    .str(zone)
                    .toByteArray();
        }

        static Job decode(Cell cell) {
            BareReader in = new BareReader(requireNonNull(cell.bytes));
            return new Job(in.str(), in.i64(), in.str(), in.list(BareReader::data), in.str(), in.str());
        }
    }

    private final ActorContext actor;
    private final Store store;
    private final StateCodec codec;

    public Schedules(ActorContext actor, Store store, StateCodec codec) {
        this.actor = actor;
        this.store = store;
        this.codec = codec;
    }

    public String add(Instant time, Contract.Call call) {
        if (time.isAfter(LATEST)) {
            throw new IllegalArgumentException("A schedule must be due before the year 9999, not at " + time);
        }
        List<byte[]> arguments = encode(call);
        byte[] last = store.get(StoreKey.LAST_SCHEDULE).bytes;
        long number = (last == null ? 0 : ByteBuffer.wrap(last).getLong()) + 1;
        // Of fixed width, so that calls due in the same millisecond run in the order they were scheduled.
        String id = "#" + HexFormat.of().toHexDigits(number, 12);
        store.put(StoreKey.LAST_SCHEDULE, number(number), null);
        insert(new Job(
                id,
                time.isBefore(Instant.EPOCH) ? 0 : time.plusNanos(999_999).toEpochMilli(),
                call.method().name(),
                arguments,
                "",
                ""));
        return id;
    }

    public void cron(String id, String expression, ZoneId zone, Contract.Call call) {
        if (StoreKey.checked("A schedule's id", id, MAX_ID_BYTES).isEmpty() || id.startsWith("#")) {
            throw new IllegalArgumentException("A cron schedule's id must not be empty, or begin with #");
        }
        Optional<Job> old = find(id);
        long due = old.filter(job -> job.cron.equals(expression) && job.zone.equals(zone.getId()))
                .map(Job::dueMs)
                .orElseGet(() -> Cron.next(expression, zone, actor.now()).toEpochMilli());
        Job job = new Job(id, due, call.method().name(), encode(call), expression, zone.getId());
        if (old.isPresent() && Arrays.equals(old.get().encode(), job.encode())) {
            return;
        }
        old.ifPresent(this::remove);
        insert(job);
    }

    public boolean cancel(String id) {
        Optional<Job> job = id.length() <= MAX_ID_BYTES ? find(id) : Optional.empty();
        job.ifPresent(this::remove);
        return job.isPresent();
    }

    public List<Schedule> list() {
        List<Schedule> all = new ArrayList<>();
        scan(512).forEachRemaining(entry -> {
            Job job = Job.decode(entry.getValue());
            all.add(new Schedule(
                    job.id,
                    job.action,
                    Instant.ofEpochMilli(job.dueMs),
                    Optional.of(job.cron).filter(cron -> !cron.isEmpty())));
        });
        return Collections.unmodifiableList(all);
    }

    /** Runs what is due, each as a turn of its own would, and sets the alarm for the rest. */
    public void runDue(Runner runner) {
        long now = actor.now().toEpochMilli();
        Iterator<Map.Entry<StoreKey, Cell>> due =
                store.scan(StoreKey.SCHEDULES_BY_TIME, byTime(now + 1, ""), BATCH + 1);
        for (int left = BATCH; left > 0 && !actor.isStopping() && due.hasNext(); left--) {
            run(Job.decode(due.next().getValue()), runner);
        }
        store.saves().await();
        // A call that is already due is early enough for the alarm, and saves a read.
        Iterator<Map.Entry<StoreKey, Cell>> rest = due.hasNext() ? due : scan(8);
        store.alarmRang(
                rest.hasNext() ? Instant.ofEpochMilli(Job.decode(rest.next().getValue()).dueMs) : null);
    }

    /** Makes the soonest schedule due now, and returns false if there is none. For tests. */
    public boolean runNext(Runner runner) {
        Iterator<Map.Entry<StoreKey, Cell>> jobs = scan(1);
        boolean found = jobs.hasNext();
        if (found) {
            run(Job.decode(jobs.next().getValue()), runner);
        }
        return found;
    }

    private void run(Job job, Runner runner) {
        Contract.Call call = decode(job, runner);
        if (call != null && !runner.run(call)) {
            return;
        }
        try {
            advance(job, call != null);
        } catch (RuntimeException failure) {
            // Saved without its removal, the call would change state twice.
            store.rollback();
            throw failure;
        }
        store.commit();
    }

    private void advance(Job job, boolean ran) {
        // The call may have cancelled or replaced its own schedule.
        Cell current = store.get(job.key());
        if (current.bytes != null) {
            Job done = Job.decode(current);
            remove(done);
            Instant now = actor.now();
            if (!ran) {
                insert(done.at(now.plus(UNUSABLE_WAIT)));
            } else if (!done.cron.isEmpty()) {
                insert(done.at(Cron.next(
                        done.cron,
                        ZoneId.of(done.zone),
                        Instant.ofEpochMilli(Math.max(now.toEpochMilli(), done.dueMs)))));
            }
        }
    }

    private Contract.@Nullable Call decode(Job job, Runner runner) {
        Signature method = runner.find(job.action);
        try {
            if (method == null
                    || job.arguments.size() < method.required()
                    || job.arguments.size() > method.parameters().size()) {
                throw new IllegalStateException(
                        "The actor has no method " + job.action + " that takes " + job.arguments.size() + " arguments");
            }
            @Nullable Object[] values = new Object[method.parameters().size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = i >= job.arguments.size()
                        ? Optional.empty()
                        : codec.argumentForm(method.parameters().get(i))
                                .decode(
                                        job.arguments.get(i),
                                        0,
                                        job.arguments.get(i).length,
                                        "Argument " + (i + 1) + " of " + job.action)
                                .value();
            }
            return new Contract.Call(method, values);
        } catch (IllegalStateException unusable) {
            LOG.warn(
                    "Schedule {} cannot run, and is kept for another try in {} minutes: {}",
                    job.id,
                    UNUSABLE_WAIT.toMinutes(),
                    unusable.getMessage());
            return null;
        }
    }

    private List<byte[]> encode(Contract.Call call) {
        return IntStream.range(0, call.arguments().length)
                .mapToObj(i -> {
                    Object argument = call.arguments()[i];
                    return argument == null
                            ? new byte[] {(byte) 0xF6}
                            : codec.argumentForm(call.method().parameters().get(i))
                                    .encode(argument);
                })
                .toList();
    }

    private Optional<Job> find(String id) {
        return Optional.ofNullable(store.get(byId(id)).bytes)
                .map(due -> Job.decode(store.get(byTime(ByteBuffer.wrap(due).getLong(), id))));
    }

    private void insert(Job job) {
        store.putNew(job.key(), job.encode(), null);
        store.putNew(byId(job.id), number(job.dueMs), null);
        store.wakeBy(Instant.ofEpochMilli(job.dueMs));
    }

    private void remove(Job job) {
        store.put(job.key(), null, null);
        store.removeKnown(byId(job.id), number(job.dueMs));
    }

    private Iterator<Map.Entry<StoreKey, Cell>> scan(int pageSize) {
        return store.scan(StoreKey.SCHEDULES_BY_TIME, StoreKey.SCHEDULES_BY_TIME.beyond(), pageSize);
    }

    private static StoreKey byTime(long dueMs, String id) {
        return StoreKey.SCHEDULES_BY_TIME.withNumber(dueMs).withText(id);
    }

    private static StoreKey byId(String id) {
        return StoreKey.SCHEDULES_BY_ID.withText(id);
    }

    private static byte[] number(long value) {
        return ByteBuffer.allocate(Long.BYTES).putLong(value).array();
    }
}
