package dev.rivetenvoy.client.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class JacksonJsonTest {
    public record Basket(long cents, List<String> items) {
        public long getCents() {
            return cents % 100;
        }

        public List<String> getItems() {
            return List.of("not", "these");
        }

        public List<String> getLabels() {
            return items;
        }
    }

    @Test
    void aRecordsHelpersChangeNoneOfItsComponents() throws IOException {
        JacksonJson json = new JacksonJson();
        Basket basket = new Basket(1250, List.of("tea"));
        assertThat(json.read(json.write(basket), Basket.class)).isEqualTo(basket);
    }
}
