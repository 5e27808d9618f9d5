package dev.rivetenvoy.client;

/** Something that lasts until it is closed: a hold or a timer. Closing works from any thread, and more than once. */
public interface Handle extends AutoCloseable {
    @Override
    void close();
}
