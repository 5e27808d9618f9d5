package dev.rivetenvoy.examples.orders;

/** What an order's schedules call, and its clients cannot. */
interface OrderJobs {
    void expire(String product);
}
