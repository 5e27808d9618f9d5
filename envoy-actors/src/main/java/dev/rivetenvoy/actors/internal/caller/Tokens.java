package dev.rivetenvoy.actors.internal.caller;

import dev.rivetenvoy.actors.internal.value.InvalidValueException;
import dev.rivetenvoy.actors.internal.value.JsonTrees;
import java.util.Base64;
import java.util.Map;

/** Reads what an engine's token says of itself. */
final class Tokens {
    private Tokens() {}

    /** Returns when a scoped token expires, or the end of time for a token that is no JWT. */
    static long expiryMillis(String token) {
        String[] parts = token.split("\\.", -1);
        try {
            return parts.length == 3
                            && JsonTrees.read(Base64.getUrlDecoder().decode(parts[1]), false)
                                    instanceof Map<?, ?> claims
                            && claims.get("exp") instanceof Number seconds
                    ? (long) (seconds.doubleValue() * 1000)
                    : Long.MAX_VALUE;
        } catch (IllegalArgumentException | InvalidValueException noJwt) {
            return Long.MAX_VALUE;
        }
    }
}
