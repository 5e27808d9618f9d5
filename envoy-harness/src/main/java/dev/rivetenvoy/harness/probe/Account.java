package dev.rivetenvoy.harness.probe;

import java.util.List;

/** The actor that {@code acceptance/account-actor.md} describes. */
public interface Account {
    /** The balance as state has it, and as the rows have it. */
    record Audit(long balance, long sum, List<String> refs, String instance) {}

    long deposit(String ref, long amount);

    void depositThenRefuse(String ref, long amount);

    long transfer(String toKey, String ref, long amount);

    void transferThenRefuse(String toKey, String ref, long amount);

    long balance();

    long ask(String toKey, int times);

    Audit audit();

    void sleep();
}
