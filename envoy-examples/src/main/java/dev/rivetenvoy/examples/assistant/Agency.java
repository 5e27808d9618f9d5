package dev.rivetenvoy.examples.assistant;

import java.io.IOException;

/** The assistant's paid tool. Like any payment API, it takes a reference by which it knows a repeat. */
public interface Agency {
    /** Books the plan and charges for it, unless it has seen the reference, and returns the ticket. */
    String book(String reference, String plan) throws IOException;

    /** Takes back the booking with this reference, if there is one. */
    void refund(String reference) throws IOException;
}
