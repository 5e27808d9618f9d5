package dev.rivetenvoy.examples.orders;

/** One order, whose key is its number. */
public interface Order {
    /** Where an order stands. */
    enum Stage {
        NEW,
        RESERVING,
        OUT_OF_STOCK,
        AWAITING_PAYMENT,
        PAID,
        EXPIRED
    }

    /** Reserves the goods. Unless the order is paid in time, they are released again. */
    Stage place(String product, int quantity);

    Stage pay();

    Stage stage();
}
