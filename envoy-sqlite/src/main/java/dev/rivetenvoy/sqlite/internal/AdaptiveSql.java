package dev.rivetenvoy.sqlite.internal;

import dev.rivetenvoy.client.spi.SqlBackend;
import dev.rivetenvoy.client.sql.SqlResult;
import dev.rivetenvoy.client.storage.StorageException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a database locally, unless fetching it would hold up a wake. Such a one runs on the engine until its round trips
 * have cost as much as the fetch would, and then moves here. It never moves back: engine 2's SQLite connection does not
 * see pages that were committed behind its back.
 */
final class AdaptiveSql implements SqlBackend {
    private static final Logger LOG = LoggerFactory.getLogger(AdaptiveSql.class);

    /** A mebibyte, which takes about a tenth of a second. */
    private static final long MAX_PAGES_AT_WAKE = 256;

    /** A larger fetch would hold up the actor for more than a few seconds. */
    private static final long MAX_PAGES_LATER = 8192;

    private static final long NANOS_PER_PAGE = 500_000;

    private final LocalDatabase local;
    private final SqlBackend remote;
    private @Nullable SqlBackend current;
    private boolean inTransaction;
    private boolean hasSessionState;
    private boolean mayMove = true;
    private boolean mustMove;
    private long remoteNanosLeft;

    AdaptiveSql(LocalDatabase local, SqlBackend remote) {
        this.local = local;
        this.remote = remote;
    }

    @Override
    public SqlResult execute(Bound statement) {
        SqlBackend backend = choose();
        return backend.equals(local)
                ? local.execute(statement)
                : remotely(List.of(statement), each -> each.execute(statement));
    }

    @Override
    public List<SqlResult> batch(List<Bound> statements) {
        return choose().equals(local) ? local.batch(statements) : remotely(statements, each -> each.batch(statements));
    }

    @Override
    public void begin() {
        choose().begin();
        inTransaction = true;
    }

    @Override
    public void commit() {
        choose().commit();
        inTransaction = false;
    }

    @Override
    public void rollback() {
        inTransaction = false;
        if (current != null) {
            current.rollback();
        }
    }

    private <T> T remotely(List<Bound> statements, Function<SqlBackend, T> call) {
        // A temporary table or a pragma's setting would not come along.
        hasSessionState |=
                statements.stream().anyMatch(statement -> statement.text().changesSession());
        long start = System.nanoTime();
        try {
            return call.apply(remote);
        } catch (StorageException failure) {
            String message = String.valueOf(failure.getMessage());
            // What worked while the database was local must not begin to fail because it has grown.
            mustMove |= failure.outcome() == StorageException.Outcome.REFUSED
                    && (message.startsWith("no such function") || message.contains("bind params"));
            if (mustMove && choose().equals(local)) {
                return call.apply(local);
            }
            throw failure;
        } finally {
            remoteNanosLeft -= System.nanoTime() - start;
        }
    }

    private SqlBackend choose() {
        if (current == null) {
            current = tryLocal(MAX_PAGES_AT_WAKE);
        } else if (current.equals(remote)
                && !inTransaction
                && !hasSessionState
                && (mustMove || (mayMove && remoteNanosLeft < 0))) {
            current = tryLocal(mustMove ? Long.MAX_VALUE : MAX_PAGES_LATER);
            mayMove = false;
            mustMove = false;
        }
        return current;
    }

    private SqlBackend tryLocal(long maxPages) {
        try {
            long pages = local.prepare(maxPages);
            mayMove &= pages <= MAX_PAGES_LATER;
            remoteNanosLeft = pages * NANOS_PER_PAGE;
            return pages == 0 ? local : remote;
        } catch (StorageException failure) {
            if (current == null && !failure.code().equals("sql.local_file")) {
                throw failure;
            }
            LOG.warn("The database stays on the engine, because it could not be fetched: {}", failure.getMessage());
            mayMove = false;
            return remote;
        }
    }
}
