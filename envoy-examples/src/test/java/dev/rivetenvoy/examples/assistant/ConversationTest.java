package dev.rivetenvoy.examples.assistant;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@RivetTest
class ConversationTest {
    private final HttpClient http = HttpClient.newHttpClient();

    @Test
    void tokensArriveAsTheyAreWrittenAndTheHistoryOutlivesSleep(TestHost host) throws Exception {
        Semaphore firstTokenSeen = new Semaphore(0);
        host.register(Conversation.type((history, tokens) -> {
            tokens.accept("Well. ");
            firstTokenSeen.acquire();
            Model.STAND_IN.reply(history, tokens);
        }));
        String id = host.getOrCreate("conversation", "ann");

        try (Stream<String> lines = http.send(
                        host.request(id, "/")
                                .POST(HttpRequest.BodyPublishers.ofString("it's\nme"))
                                .build(),
                        HttpResponse.BodyHandlers.ofLines())
                .body()) {
            assertThat(lines.peek(line -> firstTokenSeen.release()).toList())
                    .startsWith("data: Well. ")
                    .containsSubsequence("data: it's", "data: me", "event: done");
        }
        host.sleep(id);

        assertThat(http.send(host.request(id, "/").build(), HttpResponse.BodyHandlers.ofString())
                        .body())
                .isEqualTo(
                        "[{\"role\":\"user\",\"text\":\"it's\\nme\"},{\"role\":\"assistant\",\"text\":\"Well. That is message 1 from you: it's\\nme\"}]");
    }
}
