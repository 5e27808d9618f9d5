package dev.rivetenvoy.harness.inspector;

import dev.rivetenvoy.actors.ActorHooks;
import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.Queue;
import dev.rivetenvoy.actors.RetryPolicy;
import dev.rivetenvoy.actors.State;
import dev.rivetenvoy.actors.StateList;
import dev.rivetenvoy.actors.StateMap;
import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.client.spi.ActorRuntime;
import dev.rivetenvoy.workflows.Flow;
import dev.rivetenvoy.workflows.Workflow;
import dev.rivetenvoy.workflows.Workflows;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

final class ShopActor implements Shop, ActorHooks {
    static final long ACCOUNT = 9_007_199_254_740_993L;

    /** What a test changes about the world outside the actor. */
    static final class Faults {
        volatile boolean supplierIsDown = true;
        volatile boolean startHangs;
        final AtomicInteger failingStarts = new AtomicInteger();
        final AtomicInteger wakes = new AtomicInteger();
        final List<String> supplierHeard = new CopyOnWriteArrayList<>();
    }

    private final Context context;
    private final Faults faults;
    private final State<Settings> settings;
    private final StateList<Sale> sales;
    private final StateMap<Stock> stock;
    private final Queue<Sale> returns;
    private final Workflow<String, String> delivery;
    private final AtomicInteger charges = new AtomicInteger();

    ShopActor(Context context, Faults faults) {
        this.context = context;
        this.faults = faults;
        settings = context.state("settings", Settings.class, new Settings("Ann", ACCOUNT, new BigDecimal("0.20")));
        stock = context.stateMap("stock", Stock.class);
        sales = context.stateList("sales", Sale.class);
        returns = context.queue("returns", Sale.class);
        delivery = Workflows.of(context).define("delivery", String.class, String.class, this::deliver);
    }

    static TypedActor<Shop> type(Faults faults) {
        return TypedActor.builder(Shop.class, context -> new ShopActor(context, faults))
                .retry(RetryPolicy.ofAttempts(1));
    }

    @Override
    public void onWake() {
        faults.wakes.incrementAndGet();
        if (faults.startHangs) {
            ActorRuntime.running().orElseThrow().context().await(new CompletableFuture<>());
        }
        if (settings.get().owner().isEmpty() || faults.failingStarts.getAndDecrement() > 0) {
            throw new IllegalStateException("The shop has no owner");
        }
    }

    @Override
    public void open() {
        stock.put("coffee", new Stock(12, new BigDecimal("7.50")));
        stock.put("tea", new Stock(40, new BigDecimal("4.20")));
        sell("tea", 2);
        sell("coffee", 1);
        returns.send(new Sale("tea", 1));
        context.sql().execute("CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, badge BLOB)");
        context.sql().execute("INSERT INTO customers VALUES (?, 'Zoë', x'00ff'), (2, 'Bob', NULL)", ACCOUNT);
        context.schedule(Shop.class)
                .cron("weekly", "0 9 * * 1", ZoneId.of("Europe/Berlin"), shop -> shop.sell("tea", 1));
        context.schedule(Shop.class).after(Duration.ZERO, shop -> shop.notifySupplier("more tea"));
        context.send(Shop.class, List.of("branch"), Duration.ofDays(1), shop -> shop.sell("cups", 6));
        delivery.start("order-1042", "2 × tea");
    }

    @Override
    public void sell(String item, int quantity) {
        sales.add(new Sale(item, quantity));
    }

    @Override
    public void fill(int count) {
        for (int i = 0; i < count; i++) {
            sell("item", i);
            stock.put("item-%04d".formatted(i), new Stock(i, BigDecimal.ONE));
        }
    }

    @Override
    public void notifySupplier(String text) {
        if (faults.supplierIsDown) {
            throw new IllegalStateException("The supplier is down");
        }
        faults.supplierHeard.add(text);
    }

    @Override
    public void remindSupplier(int seconds) {
        context.schedule(Shop.class).after(Duration.ofSeconds(seconds), shop -> shop.notifySupplier("reminder"));
    }

    @Override
    public Settings settings() {
        return settings.get();
    }

    @Override
    public List<Sale> sales() {
        return List.copyOf(sales);
    }

    @Override
    public Map<String, Stock> stock() {
        return Map.copyOf(stock);
    }

    private String deliver(Flow flow, String order) {
        flow.step("reserve", String.class, step -> "hold-77");
        RetryPolicy quickly = RetryPolicy.ofAttempts(5).withBackoff(Duration.ofMillis(300), Duration.ofSeconds(1));
        String payment = flow.step("charge", String.class, quickly, step -> {
            if (charges.incrementAndGet() < 3) {
                throw new IOException("The bank timed out");
            }
            return "payment-5521";
        });
        flow.sleep("cool-off", Duration.ofDays(2));
        return payment;
    }
}
