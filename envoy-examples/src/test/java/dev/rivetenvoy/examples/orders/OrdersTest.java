package dev.rivetenvoy.examples.orders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

@RivetTest
class OrdersTest {
    @Test
    void theApplicationRuns() throws InterruptedException {
        List<String> lines = new ArrayList<>();
        OrdersApplication.run(lines::add);
        assertThat(lines).containsExactly("1001: PAID", "1002: AWAITING_PAYMENT", "1002: EXPIRED, teapots left: 3");
    }

    @Test
    void anUnpaidOrderReleasesItsGoodsEvenAfterACrash(TestHost host) {
        Stock stock = host.register(Stock.class, StockActor::new)
                .getOrCreate("teapot")
                .proxy();
        host.register(TypedActor.builder(
                        Order.class,
                        context -> new OrderActor(context, new OrdersApplication.Terms(Duration.ofDays(1))))
                .internal(OrderJobs.class)
                .build());
        ActorHandle<Order> order = host.actors().directory(Order.class).getOrCreate("1");
        stock.add(5);
        order.proxy().place("teapot", 4);
        assertThat(host.actors().getOrCreate(Order.class, "2").place("teapot", 2))
                .isEqualTo(Order.Stage.OUT_OF_STOCK);

        host.crash();
        host.runNextSchedule(order.id());

        await().atMost(Duration.ofMinutes(1)).until(() -> stock.available() == 5);
        assertThatThrownBy(order.proxy()::pay).hasMessage("The order is not awaiting payment");
        assertThat(host.runNextSchedule(order.id())).isFalse();
    }
}
