package dev.rivetenvoy.protocol;

import java.util.List;

/** The encoding of key-value requests and responses. */
final class KvCodec {
    private KvCodec() {}

    static void writeRequest(BareWriter out, KvRequest request) {
        if (request instanceof KvRequest.Get r) {
            out.tag(0).list(r.keys(), BareWriter::data);
        } else if (request instanceof KvRequest.Scan r) {
            writeSelection(out.tag(1), r.selection());
            out.optional(r.reverse(), BareWriter::bool).optional(r.limit(), BareWriter::i64);
        } else if (request instanceof KvRequest.Put r) {
            out.tag(2).list(r.keys(), BareWriter::data).list(r.values(), BareWriter::data);
        } else if (request instanceof KvRequest.Delete r) {
            out.tag(3).list(r.keys(), BareWriter::data);
        } else if (request instanceof KvRequest.DeleteRange r) {
            out.tag(4).data(r.start()).data(r.end());
        } else {
            KvRequest.Drop unused = (KvRequest.Drop) request; // Never let anything else erase a store.
            out.tag(5);
        }
    }

    static KvRequest readRequest(BareReader in) {
        return switch (in.tag("KvRequestData", 6)) {
            case 0 -> new KvRequest.Get(readBlobs(in));
            case 1 ->
                new KvRequest.Scan(readSelection(in), in.optional(BareReader::bool), in.optional(BareReader::i64));
            case 2 -> new KvRequest.Put(readBlobs(in), readBlobs(in));
            case 3 -> new KvRequest.Delete(readBlobs(in));
            case 4 -> new KvRequest.DeleteRange(in.data(), in.data());
            default -> new KvRequest.Drop();
        };
    }

    static void writeResponse(BareWriter out, KvResponse response) {
        if (response instanceof KvResponse.Failure r) {
            out.tag(0).str(r.message());
        } else if (response instanceof KvResponse.Got r) {
            writeEntries(out.tag(1), r.keys(), r.values(), r.metadata());
        } else if (response instanceof KvResponse.Scanned r) {
            writeEntries(out.tag(2), r.keys(), r.values(), r.metadata());
        } else if (response instanceof KvResponse.Stored) {
            out.tag(3);
        } else {
            out.tag(response instanceof KvResponse.Deleted ? 4 : 5);
        }
    }

    static KvResponse readResponse(BareReader in) {
        return switch (in.tag("KvResponseData", 6)) {
            case 0 -> new KvResponse.Failure(in.str());
            case 1 -> new KvResponse.Got(readBlobs(in), readBlobs(in), in.list(KvCodec::readMetadata));
            case 2 -> new KvResponse.Scanned(readBlobs(in), readBlobs(in), in.list(KvCodec::readMetadata));
            case 3 -> new KvResponse.Stored();
            case 4 -> new KvResponse.Deleted();
            default -> new KvResponse.Dropped();
        };
    }

    static void writePreloaded(BareWriter out, Command.PreloadedKv kv) {
        out.list(kv.entries(), (o, entry) -> writeMetadata(o.data(entry.key()).data(entry.value()), entry.metadata()))
                .list(kv.requestedKeys(), BareWriter::data)
                .list(kv.requestedPrefixes(), BareWriter::data);
    }

    static Command.PreloadedKv readPreloaded(BareReader in) {
        return new Command.PreloadedKv(
                in.list(i -> new Command.PreloadedEntry(i.data(), i.data(), readMetadata(i))),
                readBlobs(in),
                readBlobs(in));
    }

    private static void writeSelection(BareWriter out, KvRequest.Selection selection) {
        if (selection instanceof KvRequest.All) {
            out.tag(0);
        } else if (selection instanceof KvRequest.Range s) {
            out.tag(1).data(s.start()).data(s.end()).bool(s.exclusive());
        } else {
            out.tag(2).data(((KvRequest.Prefix) selection).key());
        }
    }

    private static KvRequest.Selection readSelection(BareReader in) {
        return switch (in.tag("KvListQuery", 3)) {
            case 0 -> new KvRequest.All();
            case 1 -> new KvRequest.Range(in.data(), in.data(), in.bool());
            default -> new KvRequest.Prefix(in.data());
        };
    }

    private static void writeEntries(
            BareWriter out, List<byte[]> keys, List<byte[]> values, List<KvMetadata> metadata) {
        out.list(keys, BareWriter::data).list(values, BareWriter::data).list(metadata, KvCodec::writeMetadata);
    }

    private static List<byte[]> readBlobs(BareReader in) {
        return in.list(BareReader::data);
    }

    private static void writeMetadata(BareWriter out, KvMetadata metadata) {
        out.data(metadata.version()).i64(metadata.updateTs());
    }

    private static KvMetadata readMetadata(BareReader in) {
        return new KvMetadata(in.data(), in.i64());
    }
}
