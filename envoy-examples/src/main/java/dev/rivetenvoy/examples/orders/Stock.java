package dev.rivetenvoy.examples.orders;

/** The stock of one product, whose key is its name. Its calls name the order, so that repeating one is harmless. */
public interface Stock {
    void add(int quantity);

    boolean reserve(String order, int quantity);

    void release(String order);

    int available();
}
