package dev.rivetenvoy.protocol;

/** Bytes that are not a valid message. Values carry no length, so nothing after the fault can be read. */
public final class MalformedMessageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Creates an exception whose message names the fault and never quotes the bytes. */
    public MalformedMessageException(String message) {
        super(message);
    }
}
