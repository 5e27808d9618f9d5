package dev.rivetenvoy.actors.internal.value;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Recognises the fields in which format 1 stored what a record's getters, such as {@code isEmpty()}, returned. */
final class HelperGetters {
    private final ObjectMapper plain;
    private final Map<Class<?>, Map<String, AnnotatedMember>> getters = new ConcurrentHashMap<>();

    HelperGetters(ObjectMapper plain) {
        this.plain = plain;
    }

    boolean has(Object record, String field) {
        return of(record.getClass()).containsKey(field);
    }

    /** Returns whether the getter for a field still returns what is stored in it. */
    boolean returns(Object record, String field, @Nullable Object stored) {
        AnnotatedMember getter = of(record.getClass()).get(field);
        if (getter == null) {
            return false;
        }
        try (TokenBuffer buffer = new TokenBuffer(plain, false)) {
            getter.fixAccess(true);
            plain.writeValue(buffer, getter.getValue(record));
            Object now = Trees.read(buffer.asParserOnFirstToken(), Trees.STORED, 0);
            return Arrays.equals(JsonTrees.write(now, false), JsonTrees.write(stored, false));
        } catch (IOException | IllegalArgumentException getterFailed) {
            return false;
        }
    }

    private Map<String, AnnotatedMember> of(Class<?> type) {
        return getters.computeIfAbsent(
                type,
                unknown ->
                        plain.getSerializationConfig().introspect(plain.constructType(type)).findProperties().stream()
                                .filter(BeanPropertyDefinition::hasGetter)
                                .collect(Collectors.toMap(
                                        BeanPropertyDefinition::getName, BeanPropertyDefinition::getGetter)));
    }
}
