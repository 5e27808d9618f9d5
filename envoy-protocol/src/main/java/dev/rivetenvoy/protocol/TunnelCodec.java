package dev.rivetenvoy.protocol;

/** The encoding of HTTP and WebSocket tunnel messages. */
final class TunnelCodec {
    private static final AbortReason.Kind[] ABORT_KINDS = AbortReason.Kind.values();

    private TunnelCodec() {}

    static void writeId(BareWriter out, long tunnelId) {
        out.i64(Long.reverseBytes(tunnelId));
    }

    static long readId(BareReader in) {
        return Long.reverseBytes(in.i64());
    }

    static void writeUp(BareWriter out, TunnelUp message) {
        if (message instanceof TunnelUp.ResponseStart m) {
            out.tag(0)
                    .u16(m.status())
                    .stringMap(m.headers())
                    .optional(m.body(), BareWriter::data)
                    .bool(m.stream());
        } else if (message instanceof TunnelUp.ResponseChunk m) {
            out.tag(1).data(m.body()).bool(m.finish());
        } else if (message instanceof TunnelUp.ResponseAbort m) {
            writeReason(out.tag(2), m.reason());
        } else if (message instanceof TunnelUp.RequestWindow m) {
            out.tag(3).i64(m.consumedBytes());
        } else if (message instanceof TunnelUp.RequestBodyCancel) {
            out.tag(4);
        } else if (message instanceof TunnelUp.SocketOpen m) {
            out.tag(5).bool(m.canHibernate());
        } else if (message instanceof TunnelUp.SocketMessage m) {
            out.tag(6).data(m.data()).bool(m.binary());
        } else if (message instanceof TunnelUp.SocketAck m) {
            out.tag(7).u16(m.index());
        } else {
            TunnelUp.SocketClose m = (TunnelUp.SocketClose) message;
            out.tag(8)
                    .optional(m.code(), BareWriter::u16)
                    .optional(m.reason(), BareWriter::str)
                    .bool(m.hibernate());
        }
    }

    static TunnelUp readUp(BareReader in) {
        return switch (in.tag("ToRivetTunnelMessageKind", 9)) {
            case 0 -> new TunnelUp.ResponseStart(in.u16(), in.stringMap(), in.optional(BareReader::data), in.bool());
            case 1 -> new TunnelUp.ResponseChunk(in.data(), in.bool());
            case 2 -> new TunnelUp.ResponseAbort(readReason(in));
            case 3 -> new TunnelUp.RequestWindow(in.i64());
            case 4 -> new TunnelUp.RequestBodyCancel();
            case 5 -> new TunnelUp.SocketOpen(in.bool());
            case 6 -> new TunnelUp.SocketMessage(in.data(), in.bool());
            case 7 -> new TunnelUp.SocketAck(in.u16());
            default -> new TunnelUp.SocketClose(in.optional(BareReader::u16), in.optional(BareReader::str), in.bool());
        };
    }

    static void writeDown(BareWriter out, TunnelDown message) {
        if (message instanceof TunnelDown.RequestStart m) {
            out.tag(0)
                    .str(m.actorId())
                    .optional(m.generation(), BareWriter::u32)
                    .str(m.method())
                    .str(m.path())
                    .stringMap(m.headers())
                    .optional(m.body(), BareWriter::data)
                    .bool(m.stream())
                    .bool(m.responseStream());
        } else if (message instanceof TunnelDown.RequestChunk m) {
            out.tag(1).data(m.body()).bool(m.finish());
        } else if (message instanceof TunnelDown.RequestAbort m) {
            out.tag(2).optional(m.actorId(), BareWriter::str).optional(m.generation(), BareWriter::u32);
            writeReason(out, m.reason());
        } else if (message instanceof TunnelDown.RequestBodyCancel) {
            out.tag(3);
        } else if (message instanceof TunnelDown.ResponseWindow m) {
            out.tag(4).i64(m.consumedBytes());
        } else if (message instanceof TunnelDown.SocketOpen m) {
            out.tag(5)
                    .str(m.actorId())
                    .optional(m.generation(), BareWriter::u32)
                    .str(m.path())
                    .stringMap(m.headers());
        } else if (message instanceof TunnelDown.SocketMessage m) {
            out.tag(6).data(m.data()).bool(m.binary());
        } else {
            TunnelDown.SocketClose m = (TunnelDown.SocketClose) message;
            out.tag(7).optional(m.code(), BareWriter::u16).optional(m.reason(), BareWriter::str);
        }
    }

    static TunnelDown readDown(BareReader in) {
        return switch (in.tag("ToEnvoyTunnelMessageKind", 8)) {
            case 0 ->
                new TunnelDown.RequestStart(
                        in.str(),
                        in.optional(BareReader::u32),
                        in.str(),
                        in.str(),
                        in.stringMap(),
                        in.optional(BareReader::data),
                        in.bool(),
                        in.bool());
            case 1 -> new TunnelDown.RequestChunk(in.data(), in.bool());
            case 2 ->
                new TunnelDown.RequestAbort(in.optional(BareReader::str), in.optional(BareReader::u32), readReason(in));
            case 3 -> new TunnelDown.RequestBodyCancel();
            case 4 -> new TunnelDown.ResponseWindow(in.i64());
            case 5 -> new TunnelDown.SocketOpen(in.str(), in.optional(BareReader::u32), in.str(), in.stringMap());
            case 6 -> new TunnelDown.SocketMessage(in.data(), in.bool());
            default -> new TunnelDown.SocketClose(in.optional(BareReader::u16), in.optional(BareReader::str));
        };
    }

    private static void writeReason(BareWriter out, AbortReason reason) {
        out.tag(reason.kind().ordinal()).optional(reason.detail(), BareWriter::str);
    }

    private static AbortReason readReason(BareReader in) {
        return new AbortReason(
                ABORT_KINDS[in.tag("HttpStreamAbortReasonKind", ABORT_KINDS.length)], in.optional(BareReader::str));
    }
}
