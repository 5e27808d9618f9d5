package dev.rivetenvoy.sqlite.internal;

import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.storage.StorageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.assertj.core.api.Assertions;
import org.assertj.core.api.ThrowableAssert;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Makes the hosts and actors of a test, and closes them. */
abstract class Hosts {
    @TempDir
    Path folder;

    private final List<LocalDatabases> made = new ArrayList<>();

    @AfterEach
    void closeHosts() {
        made.forEach(LocalDatabases::close);
    }

    LocalDatabases host() {
        return host(LocalDatabases.Limits.standard(), settings -> settings);
    }

    LocalDatabases host(LocalDatabases.Limits limits, UnaryOperator<EnvoyConfig.Builder> settings) {
        EnvoyConfig config = settings.apply(
                        EnvoyConfig.builder().endpoint("http://localhost:1").sqlFolder(folder))
                .build();
        made.add(new LocalDatabases(config, limits));
        return made.get(made.size() - 1);
    }

    /** Returns an actor whose table {@code t} has rows of a kilobyte. */
    static StoredActor actorWithRows(LocalDatabases host, int rows) {
        StoredActor actor = new StoredActor().startOn(host);
        actor.write("CREATE TABLE t (id INTEGER PRIMARY KEY, body)", StoredActor.fill(rows, 1000));
        return actor;
    }

    static StorageException failureOf(ThrowableAssert.ThrowingCallable call) {
        return Assertions.catchThrowableOfType(StorageException.class, call);
    }
}
