package dev.rivetenvoy.harness.typed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.actors.State;
import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.client.ActorType.SqlMode;
import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import org.junit.jupiter.api.Test;

/** Engine 2's remote SQL takes fewer bytes in a statement than one KV write can have. */
@RivetTest(engine = LocalEngine.VERSION_2)
class LongJournalRowsTest {
    public interface Book {
        /** Returns the length that the text had. */
        int write(int length);
    }

    @Test
    void aTurnChangesSqlAndALongValueTogether(TestHost host) {
        host.register(TypedActor.builder(Book.class, context -> {
                    State<String> text = context.state("text", String.class, "");
                    context.sql().migrate("CREATE TABLE edits (length)");
                    return length -> {
                        int old = text.get().length();
                        context.sql().execute("INSERT INTO edits VALUES (?)", length);
                        text.set("x".repeat(length));
                        return old;
                    };
                })
                .sql(SqlMode.REMOTE)
                .build());
        ActorHandle<Book> book = host.actors().directory(Book.class).getOrCreate("a");
        book.proxy().write(400_000);
        host.sleep(book.id());
        assertThat(book.proxy().write(1)).isEqualTo(400_000);
    }
}
