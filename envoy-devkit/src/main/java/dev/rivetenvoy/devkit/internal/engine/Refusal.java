package dev.rivetenvoy.devkit.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

/** An error that the engine itself answers with. */
enum Refusal {
    NO_SUCH_ACTOR(404, "actor", "not_found", 1011),
    KEY_IN_USE(409, "actor", "duplicate_key", 1011),
    BAD_KEY(400, "actor", "invalid_key", 1011),
    INPUT_TOO_LARGE(400, "depot", "command_too_large", 1011),
    BAD_REQUEST(400, "api", "bad_request", 1011),
    NO_SUCH_ROUTE(404, "api", "not_found", 1011),
    BAD_QUERY(400, "guard", "query_invalid_params", 1011),
    BAD_TOKEN(401, "auth", "invalid_token", 1008),
    EXPIRED_TOKEN(401, "auth", "token_expired", 1008),
    NOT_PERMITTED(403, "auth", "insufficient_permissions", 1008),
    REQUEST_TIMEOUT(504, "guard", "request_timeout", 1011),
    UNAVAILABLE(503, "guard", "service_unavailable", 1013),
    STOPPED_WHILE_WAITING(503, "guard", "actor_stopped_while_waiting", 1011),
    HOST_GONE(400, "ups", "consumer_closed", 1011),
    INTERNAL(500, "core", "internal_error", 1011);

    /** Carries a refusal from where it is found to where it is answered. */
    static final class Thrown extends RuntimeException {
        private static final long serialVersionUID = 1;
        final Refusal refusal;

        private Thrown(Refusal refusal) {
            super(refusal.reason(), null, false, false);
            this.refusal = refusal;
        }
    }

    final int status;
    final int closeCode;
    private final String group;
    private final String code;

    Refusal(int status, String group, String code, int closeCode) {
        this.status = status;
        this.group = group;
        this.code = code;
        this.closeCode = closeCode;
    }

    String reason() {
        return group + "." + code;
    }

    byte[] body() {
        return "{\"group\":\"%s\",\"code\":\"%s\",\"message\":\"%s: %s\"}"
                .formatted(group, code, group, code.replace('_', ' '))
                .getBytes(UTF_8);
    }

    Thrown exception() {
        return new Thrown(this);
    }
}
