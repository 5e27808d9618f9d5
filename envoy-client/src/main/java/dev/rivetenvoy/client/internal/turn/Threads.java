package dev.rivetenvoy.client.internal.turn;

/** Starts, parks and wakes the threads that run actor code. A simulation replaces it to run them in lock-step. */
public interface Threads {
    /**
     * Runs the task on another thread.
     *
     * @param running how many such tasks have not ended, this one included
     */
    void start(Runnable task, int running);

    /** Parks this thread until it is unparked or interrupted. It may return early. */
    void park();

    void unpark(Thread thread);

    void interrupt(Thread thread);

    /** Returns how many threads can compute at once. */
    int cores();
}
