package dev.rivetenvoy.actors.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rivetenvoy.actors.CallingActor;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * A host's word that one of its actors made a call. The signature covers the call, its target and the time, so it is of
 * no use for any other.
 *
 * @param targetById whether the caller named the target by its id, and not by its name and key
 */
@SuppressWarnings("ArrayRecordComponent") // Nothing writes to the array.
public record PeerProof(CallingActor caller, boolean targetById, long signedAtMillis, byte[] signature) {
    private static final String ALGORITHM = "HmacSHA256";

    /** Also how far the clocks of two hosts may differ. */
    private static final long VALID_MILLIS = CallRequest.REPEAT_WINDOW.toMillis();

    /** Signs with the first of the caller's secrets. The target is as {@link #byId} or {@link #byKey} gives it. */
    public static PeerProof sign(CallRequest request, ActorContext caller, String target, long nowMillis) {
        PeerProof unsigned = new PeerProof(
                new CallingActor(caller.name(), ActorKeys.split(caller.key().orElse("")), caller.id()),
                target.startsWith(byId("")),
                nowMillis,
                new byte[0]);
        byte[] signature = unsigned.signature(
                caller.config().peerSecrets().get(0), request, caller.config().namespace(), target);
        return new PeerProof(unsigned.caller, unsigned.targetById, nowMillis, signature);
    }

    /** Names an actor by its id. */
    public static String byId(String id) {
        return "id:" + id;
    }

    /** Names an actor by its name and the engine's form of its key. */
    public static String byKey(String name, String key) {
        return name.length() + ":" + name + key;
    }

    /** Returns whether this proves the request to the actor that received it. */
    public boolean proves(CallRequest request, ActorContext receiver, long nowMillis) {
        String target = targetById
                ? byId(receiver.id())
                : byKey(
                        receiver.name(),
                        ActorKeys.join(ActorKeys.split(receiver.key().orElse(""))));
        return signedAtMillis > nowMillis - VALID_MILLIS
                && signedAtMillis < nowMillis + VALID_MILLIS
                && receiver.config().peerSecrets().stream()
                        .anyMatch(secret -> MessageDigest.isEqual(
                                signature,
                                signature(secret, request, receiver.config().namespace(), target)));
    }

    public static CallingActor readActor(BareReader in) {
        return new CallingActor(in.str(), ActorKeys.split(in.str()), in.str());
    }

    public static BareWriter writeActor(BareWriter out, CallingActor actor) {
        return out.str(actor.name()).str(ActorKeys.join(actor.key())).str(actor.id());
    }

    static PeerProof read(BareReader in) {
        return new PeerProof(readActor(in), in.bool(), in.i64(), in.data());
    }

    void write(BareWriter out) {
        writeClaim(out).data(signature);
    }

    private BareWriter writeClaim(BareWriter out) {
        return writeActor(out, caller).bool(targetById).i64(signedAtMillis);
    }

    private byte[] signature(String secret, CallRequest request, String namespace, String target) {
        BareWriter signed =
                request.writeSigned(writeClaim(new BareWriter().str(namespace).str(target)));
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), ALGORITHM));
            mac.update(signed.array(), 0, signed.size());
            return mac.doFinal();
        } catch (GeneralSecurityException missing) {
            throw new IllegalStateException("Every JVM has " + ALGORITHM, missing);
        }
    }
}
