package dev.rivetenvoy.client.internal.link;

import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.protocol.EnvoyCodec;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Why an attempt or a session ended, and what to do about it.
 *
 * @param code the engine's {@code group.code}, or one of ours
 * @param retryAfterMs how long the engine asks to be left alone
 */
public record Disconnect(NextStep nextStep, String code, String detail, long retryAfterMs) {
    /** What the link does next. */
    public enum NextStep {
        RETRY,
        /** Something that an operator can mend without restarting this host. */
        AWAIT_SETUP,
        CREATE_POOL,
        GIVE_UP
    }

    private static final Pattern CODE = Pattern.compile("[a-z_]+\\.[a-z_0-9]+");
    private static final Pattern RETRY_AFTER = Pattern.compile("retry_after_ms=(\\d{1,9})");
    private static final String TOKEN_ADVICE = "check the token (RIVET_TOKEN)";

    public static Disconnect failure(String code, String detail) {
        return new Disconnect(NextStep.RETRY, code, detail, 0);
    }

    /** Most refusals arrive as a close after a successful upgrade. Only the close's reason tells them apart. */
    public static Disconnect closed(int closeCode, String reason) {
        Matcher code = CODE.matcher(reason);
        if (!code.lookingAt()) {
            return failure(ErrorCodes.CONNECTION_CLOSED, "the engine closed the socket with code " + closeCode);
        }
        Matcher delay = RETRY_AFTER.matcher(reason);
        return of(code.group(), "the engine closed the socket", delay.find() ? Long.parseLong(delay.group(1)) : 0);
    }

    public static Disconnect notUpgraded(int status, String body) {
        String detail = "the upgrade was answered with HTTP " + status;
        if (status == 500 && body.contains("unsupported envoy protocol")) {
            return new Disconnect(
                    NextStep.GIVE_UP,
                    ErrorCodes.ENVOY_UNSUPPORTED_PROTOCOL,
                    "the engine does not speak envoy protocol v" + EnvoyCodec.VERSION,
                    0);
        }
        return switch (status) {
            case 400 ->
                new Disconnect(
                        NextStep.GIVE_UP,
                        ErrorCodes.CONNECTION_BAD_REQUEST,
                        detail + "; check the endpoint, namespace and pool",
                        0);
            case 401, 403 ->
                new Disconnect(NextStep.GIVE_UP, ErrorCodes.CONNECTION_FORBIDDEN, detail + "; " + TOKEN_ADVICE, 0);
            case 404 ->
                new Disconnect(
                        NextStep.AWAIT_SETUP,
                        ErrorCodes.CONNECTION_NOT_FOUND,
                        detail + "; check the endpoint's path",
                        0);
            default -> failure(ErrorCodes.CONNECTION_NOT_UPGRADED, detail);
        };
    }

    /** The token has just been accepted for connecting, so a refusal here only means that it may not make pools. */
    public static Disconnect poolRefused(int status, String code) {
        String detail = "the pool is missing, and creating it was answered with HTTP " + status;
        return status >= 400 && status < 500 && status != 408 && status != 409 && status != 429
                ? new Disconnect(NextStep.AWAIT_SETUP, code, detail + "; create it, or use a token that may", 0)
                : failure(code, detail);
    }

    private static Disconnect of(String code, String detail, long retryAfterMs) {
        return switch (code) {
            case ErrorCodes.AUTH_INVALID_TOKEN,
                    ErrorCodes.API_FORBIDDEN,
                    ErrorCodes.GUARD_MISSING_HEADER,
                    ErrorCodes.AUTH_INSUFFICIENT_PERMISSIONS,
                    ErrorCodes.AUTH_TOKEN_EXPIRED ->
                new Disconnect(NextStep.GIVE_UP, code, "the engine refused the token; " + TOKEN_ADVICE, 0);
            case ErrorCodes.ENVOY_INVALID_POOL_NAME ->
                new Disconnect(
                        NextStep.GIVE_UP,
                        code,
                        "a pool's name must be 1 to 63 lower-case letters, digits or hyphens",
                        0);
            case ErrorCodes.ENVOY_INVALID_NAMESPACE_NAME, ErrorCodes.WS_INVALID_REQUEST ->
                new Disconnect(
                        NextStep.GIVE_UP, code, "the engine refused the request; check the namespace and pool", 0);
            case ErrorCodes.WS_EVICTION ->
                new Disconnect(NextStep.GIVE_UP, code, "another socket took this host's place", 0);
            case ErrorCodes.NAMESPACE_NOT_FOUND ->
                new Disconnect(
                        NextStep.AWAIT_SETUP,
                        code,
                        "the engine has no such namespace; check RIVET_NAMESPACE",
                        retryAfterMs);
            case ErrorCodes.GUARD_WEBSOCKET_NOT_SUPPORTED, ErrorCodes.GUARD_MUST_USE_REGIONAL_HOST ->
                new Disconnect(
                        NextStep.AWAIT_SETUP,
                        code,
                        "the engine takes no hosts there; check the endpoint",
                        retryAfterMs);
            case ErrorCodes.POOL_NOT_FOUND, ErrorCodes.WS_NO_RUNNER_CONFIG ->
                new Disconnect(NextStep.CREATE_POOL, code, "the engine has no such pool", retryAfterMs);
            default -> new Disconnect(NextStep.RETRY, code, detail, retryAfterMs);
        };
    }

    @Override
    public String toString() {
        return code + ": " + detail;
    }
}
