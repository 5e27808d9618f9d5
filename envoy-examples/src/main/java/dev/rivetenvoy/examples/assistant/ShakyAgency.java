package dev.rivetenvoy.examples.assistant;

import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A stand-in that charges for each new booking and then loses its answer, which is the worst way to fail. */
final class ShakyAgency implements Agency {
    private final Set<String> charged = ConcurrentHashMap.newKeySet();

    @Override
    public String book(String reference, String plan) throws IOException {
        if (charged.add(reference)) {
            throw new IOException("The agency's answer was lost");
        }
        return "ticket " + reference;
    }

    @Override
    public void refund(String reference) {
        charged.remove(reference);
    }

    int charges() {
        return charged.size();
    }
}
