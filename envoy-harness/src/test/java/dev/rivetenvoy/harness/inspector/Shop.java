package dev.rivetenvoy.harness.inspector;

import dev.rivetenvoy.actors.ActorName;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** An actor with one of everything that the inspector shows. */
@ActorName("shop")
public interface Shop {
    record Settings(String owner, long account, BigDecimal taxRate) {}

    record Sale(String item, int quantity) {}

    record Stock(int count, BigDecimal price) {}

    /** Fills every kind of state and work. */
    void open();

    void sell(String item, int quantity);

    void fill(int count);

    void notifySupplier(String text);

    void remindSupplier(int seconds);

    Settings settings();

    List<Sale> sales();

    Map<String, Stock> stock();
}
