package dev.rivetenvoy.harness.typed;

import java.time.Duration;

/** The actor that the tests of the typed layer call. */
public interface Ledger {
    record Line(int number, String text) {}

    record Totals(int lines, int index, long sum, int blob) {}

    interface Events {
        void added(int number);
    }

    /** Adds lines, and keeps an index, a sum and a large value in step with them. Returns the new count. */
    int add(int count, int blobBytes);

    void addAndFail();

    Totals totals();

    Line line(int index);

    void addIn(Duration delay);

    String askOther(String key, int hops);

    void hang(boolean stubbornly);
}
