package dev.rivetenvoy.harness.simulation;

import dev.rivetenvoy.protocol.KvMetadata;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes a message for {@code -Dtrace}, with its bytes as text, which a record's own {@code toString} hides. */
final class Transcript {
    private static final int MAX_SHOWN = 12;
    private static final int MAX_BYTES = 120;

    private Transcript() {}

    static String of(Object value) {
        if (value instanceof byte[] bytes) {
            return IntStream.range(0, Math.min(bytes.length, MAX_BYTES))
                    .mapToObj(i -> bytes[i] >= ' ' ? Character.toString(bytes[i]) : "\\%02x".formatted(bytes[i]))
                    .collect(Collectors.joining("", "'", "'"));
        } else if (value instanceof List<?> list) {
            return list.stream().limit(MAX_SHOWN).map(Transcript::of).toList() + (list.size() > MAX_SHOWN ? "..." : "");
        } else if (value instanceof Record parts && !(value instanceof KvMetadata)) {
            return Arrays.stream(parts.getClass().getRecordComponents())
                    .map(part -> of(org.junit.platform.commons.support.ReflectionSupport.invokeMethod(
                            part.getAccessor(), parts)))
                    .collect(Collectors.joining(" ", parts.getClass().getSimpleName() + "(", ")"));
        }
        return value instanceof KvMetadata ? "" : String.valueOf(value);
    }
}
