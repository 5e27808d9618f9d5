package dev.rivetenvoy.client.internal.connection;

import dev.rivetenvoy.protocol.EnvoyCodec;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Why an attempt or a session ended, and what to do about it.
 *
 * @param code the engine's {@code group.code}, or one of ours
 * @param retryAfterMs how long the engine asks to be left alone
 */
public record Ending(Response response, String code, String detail, long retryAfterMs) {
    /** What follows. */
    public enum Response {
        RETRY,
        /** Something that an operator can mend without restarting this host. */
        AWAIT_SETUP,
        CREATE_POOL,
        GIVE_UP
    }

    static final String NO_POOL_ON_ENGINE_2 = "ws.no_runner_config";

    private static final Pattern CODE = Pattern.compile("[a-z_]+\\.[a-z_0-9]+");
    private static final Pattern RETRY_AFTER = Pattern.compile("retry_after_ms=(\\d{1,9})");
    private static final String TOKEN_ADVICE = "check the token (RIVET_TOKEN)";

    public static Ending failure(String code, String detail) {
        return new Ending(Response.RETRY, code, detail, 0);
    }

    /** Most refusals are a close after a successful upgrade. Its reason tells them apart, and its code does not. */
    public static Ending closed(int closeCode, String reason) {
        Matcher code = CODE.matcher(reason);
        if (!code.lookingAt()) {
            return failure("connection.closed", "the engine closed the socket with code " + closeCode);
        }
        Matcher delay = RETRY_AFTER.matcher(reason);
        return of(code.group(), "the engine closed the socket", delay.find() ? Long.parseLong(delay.group(1)) : 0);
    }

    public static Ending notUpgraded(int status, String body) {
        String detail = "the upgrade was answered with HTTP " + status;
        if (status == 500 && body.contains("unsupported envoy protocol")) {
            return new Ending(
                    Response.GIVE_UP,
                    "envoy.unsupported_protocol",
                    "the engine does not speak envoy protocol v" + EnvoyCodec.VERSION,
                    0);
        }
        return switch (status) {
            case 400 ->
                new Ending(
                        Response.GIVE_UP,
                        "connection.bad_request",
                        detail + "; check the endpoint, namespace and pool",
                        0);
            case 401, 403 -> new Ending(Response.GIVE_UP, "connection.forbidden", detail + "; " + TOKEN_ADVICE, 0);
            case 404 ->
                new Ending(Response.AWAIT_SETUP, "connection.not_found", detail + "; check the endpoint's path", 0);
            default -> failure("connection.not_upgraded", detail);
        };
    }

    /** The token has just been accepted for connecting, so a refusal here only means that it may not make pools. */
    public static Ending poolRefused(int status, String code) {
        String detail = "the pool is missing, and creating it was answered with HTTP " + status;
        return status >= 400 && status < 500 && status != 408 && status != 409 && status != 429
                ? new Ending(Response.AWAIT_SETUP, code, detail + "; create it, or use a token that may", 0)
                : failure(code, detail);
    }

    private static Ending of(String code, String detail, long retryAfterMs) {
        return switch (code) {
            case "auth.invalid_token",
                    "api.forbidden",
                    "guard.missing_header",
                    "auth.insufficient_permissions",
                    "auth.token_expired" ->
                new Ending(Response.GIVE_UP, code, "the engine refused the token; " + TOKEN_ADVICE, 0);
            case "envoy.invalid_pool_name" ->
                new Ending(
                        Response.GIVE_UP,
                        code,
                        "a pool's name must be 1 to 63 lower-case letters, digits or hyphens",
                        0);
            case "envoy.invalid_namespace_name", "ws.invalid_request" ->
                new Ending(Response.GIVE_UP, code, "the engine refused the request; check the namespace and pool", 0);
            case "ws.eviction" -> new Ending(Response.GIVE_UP, code, "another socket took this host's place", 0);
            case "namespace.not_found" ->
                new Ending(
                        Response.AWAIT_SETUP,
                        code,
                        "the engine has no such namespace; check RIVET_NAMESPACE",
                        retryAfterMs);
            case "guard.websocket_not_supported", "guard.must_use_regional_host" ->
                new Ending(
                        Response.AWAIT_SETUP,
                        code,
                        "the engine takes no hosts there; check the endpoint",
                        retryAfterMs);
            case "pool.not_found", NO_POOL_ON_ENGINE_2 ->
                new Ending(Response.CREATE_POOL, code, "the engine has no such pool", retryAfterMs);
            default -> new Ending(Response.RETRY, code, detail, retryAfterMs);
        };
    }

    @Override
    public String toString() {
        return code + ": " + detail;
    }
}
