package dev.rivetenvoy.protocol;

import java.util.List;

/** The answer to a {@link KvRequest}. */
public sealed interface KvResponse {
    record Failure(String message) implements KvResponse {}

    record Got(List<byte[]> keys, List<byte[]> values, List<KvMetadata> metadata) implements KvResponse {}

    record Scanned(List<byte[]> keys, List<byte[]> values, List<KvMetadata> metadata) implements KvResponse {}

    record Stored() implements KvResponse {}

    record Deleted() implements KvResponse {}

    record Dropped() implements KvResponse {}
}
