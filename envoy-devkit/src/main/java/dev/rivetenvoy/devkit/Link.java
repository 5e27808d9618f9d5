package dev.rivetenvoy.devkit;

/** The network between a host and its engine, which a test can disturb. */
public interface Link {
    /** Returns how many connections have arrived, refused ones included. */
    int attempts();

    /** Resets every open connection. What a stall was holding is lost. */
    void cut();

    /** While on, new connections are reset at once. */
    void refuse(boolean on);

    /** Holds everything in both directions, on open and new connections. */
    void stall();

    /** Delivers what a stall held, and goes on. */
    void resume();
}
