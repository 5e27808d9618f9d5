package dev.rivetenvoy.actors.internal.caller;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.actors.client.ActorCallException;
import dev.rivetenvoy.actors.internal.contract.Contracts;
import dev.rivetenvoy.client.spi.EngineTransport;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailuresTest {
    private static final Contracts CONTRACTS = new Contracts(null);

    @ParameterizedTest
    @CsvSource({
        "503, actor, create_pending, true",
        "504, depot, request_deadline_exceeded, true",
        "400, ups, consumer_closed, true",
        "504, guard, request_timeout, true",
        "408, actor, action_timed_out, true",
        "400, message, outgoing_too_long, true",
        "400, actor, from_a_later_engine, true",
        "404, other, from_a_later_engine, true",
        "503, depot, overloaded, false",
        "503, envoy, actor_overloaded, false",
        "404, actor, not_found, false",
        "409, actor, duplicate_key, false",
        "401, auth, token_expired, false",
        "500, user, anything, false",
        "500, rivetkit, internal_error, false"
    })
    void onlyAKnownCodeSaysThatTheOutcomeIsKnown(int status, String group, String code, boolean unknown) {
        ActorCallException failure =
                failure(status, "{\"group\":\"%s\",\"code\":\"%s\",\"message\":\"m\"}".formatted(group, code));
        assertThat(failure.code()).isEqualTo(group + "." + code);
        assertThat(failure.outcomeUnknown()).isEqualTo(unknown);
    }

    @ParameterizedTest
    @CsvSource({"413, too large, false", "422, '', false", "502, <html>, true", "418, [1], true"})
    void anyOtherBodyIsJudgedByItsStatus(int status, String body, boolean unknown) {
        assertThat(failure(status, body).code()).isEqualTo("http.status_" + status);
        assertThat(failure(status, body).outcomeUnknown()).isEqualTo(unknown);
    }

    private static ActorCallException failure(int status, String body) {
        return Failures.of(new EngineTransport.Response(status, Map.of(), body.getBytes(UTF_8)), CONTRACTS);
    }
}
