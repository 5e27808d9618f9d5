package dev.rivetenvoy.client.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.rivetenvoy.client.JsonCodec;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The default codec. It takes the Jackson modules that are on the class path. */
final class JacksonJson implements JsonCodec {
    /** Made at first use, because loading Jackson takes longer than connecting does. */
    private volatile @Nullable ObjectMapper mapper;

    @Override
    public byte[] write(@Nullable Object value) throws IOException {
        return mapper().writeValueAsBytes(value);
    }

    @Override
    public <T> @Nullable T read(byte[] json, Class<T> type) throws IOException {
        return mapper().readValue(json, type);
    }

    private ObjectMapper mapper() {
        ObjectMapper made = mapper;
        if (made == null) {
            // A body's size is bounded already, and Jackson's own bound on one text is lower.
            StreamReadConstraints bounds = StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build();
            made = JsonMapper.builder(
                            JsonFactory.builder().streamReadConstraints(bounds).build())
                    .findAndAddModules()
                    .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .disable(
                            DeserializationFeature.ACCEPT_FLOAT_AS_INT,
                            DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
                    .build();
            mapper = made;
        }
        return made;
    }
}
