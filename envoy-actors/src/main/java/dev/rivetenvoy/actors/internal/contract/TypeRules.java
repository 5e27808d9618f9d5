package dev.rivetenvoy.actors.internal.contract;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.deser.AbstractDeserializer;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBase;
import com.fasterxml.jackson.databind.deser.DefaultDeserializationContext;
import com.fasterxml.jackson.databind.deser.ValueInstantiator;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Clock;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;

/** Checks that a type can travel, or be stored, so that a mistake shows at registration and not at some later call. */
public final class TypeRules {
    private static final Set<Class<?>> SCALARS = Set.of(
            String.class,
            Boolean.class,
            Character.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigInteger.class,
            BigDecimal.class,
            UUID.class,
            URI.class,
            Locale.class,
            Currency.class,
            OptionalInt.class,
            OptionalLong.class,
            OptionalDouble.class);

    private static final Set<Class<?>> UNMODIFIABLE = Set.of(List.class, Set.class, Map.class, Collection.class);
    private static final int MAX_TYPES = 4096;

    private final ObjectMapper mapper;
    private final boolean stored;
    private final Set<JavaType> seen = new HashSet<>();
    private final StringBuilder shape = new StringBuilder();

    private TypeRules(ObjectMapper mapper, boolean stored) {
        this.mapper = mapper;
        this.stored = stored;
    }

    /** Throws unless values of the type can be written and read back. */
    public static void checkTravels(ObjectMapper mapper, JavaType type, String where) {
        new TypeRules(mapper, false).check(type, where);
    }

    /** Throws unless the type can travel and is immutable. Returns text that changes whenever its shape does. */
    public static String checkStorable(ObjectMapper mapper, JavaType type, String where) {
        TypeRules rules = new TypeRules(mapper, true);
        rules.check(type, where);
        return rules.shape.toString();
    }

    public static boolean isScalar(Class<?> type) {
        return type.isPrimitive()
                || type.isEnum()
                || SCALARS.contains(type)
                || (type.getPackageName().equals("java.time") && !type.isArray() && type != Clock.class);
    }

    /** Returns the concrete types that {@code JsonSubTypes} names, if the type has {@code JsonTypeInfo}. */
    public static List<NamedType> subtypes(ObjectMapper mapper, JavaType type) {
        SerializationConfig config = mapper.getSerializationConfig();
        return mapper
                .getSubtypeResolver()
                .collectAndResolveSubtypesByClass(
                        config, config.introspectClassAnnotations(type).getClassInfo())
                .stream()
                .filter(named -> !Modifier.isAbstract(named.getType().getModifiers())
                        && type.isTypeOrSuperTypeOf(named.getType()))
                .sorted(Comparator.comparing(named -> named.getType().getName()))
                .toList();
    }

    private void check(JavaType type, String where) {
        Class<?> raw = type.getRawClass();
        shape.append(raw.getSimpleName())
                .append(raw.isEnum() ? Arrays.toString(raw.getEnumConstants()) : "")
                .append(';');
        if (isScalar(raw) || !seen.add(type)) {
            return;
        }
        refuseIf(seen.size() > MAX_TYPES, where, type, "is made of too many types");
        boolean open =
                raw == Object.class || raw == Date.class || raw == Number.class || JsonNode.class.isAssignableFrom(raw);
        refuseIf(
                stored && (open || (type.isContainerType() && !UNMODIFIABLE.contains(raw))),
                where,
                type,
                "is mutable, so a change made in place would be lost; use a record, List, Set, Map, text, number or time");
        if (type.isMapLikeType()) {
            refuseIf(
                    !isScalar(type.getKeyType().getRawClass())
                            && !type.getKeyType().isJavaLangObject(),
                    where,
                    type,
                    "has keys that are not text, numbers, enums or times");
        }
        if (type.isContainerType() || type.isReferenceType()) {
            check(type.getContentType(), where);
        } else if (!open) {
            checkClass(type, where);
        }
    }

    private void checkClass(JavaType type, String where) {
        Class<?> raw = type.getRawClass();
        refuseIf(raw.getName().startsWith("java."), where, type, "is not data that a client could send or read");
        BeanDescription description = mapper.getSerializationConfig().introspect(type);
        JsonTypeInfo typing = description.getClassAnnotations().get(JsonTypeInfo.class);
        refuseIf(
                typing != null
                        && (typing.use() == JsonTypeInfo.Id.CLASS || typing.use() == JsonTypeInfo.Id.MINIMAL_CLASS),
                where,
                type,
                "would let a message choose a Java class; use JsonTypeInfo.Id.NAME");
        for (Class<?> level = raw; stored && level != null; level = level.getSuperclass()) {
            for (Field field : level.getDeclaredFields()) {
                refuseIf(
                        (field.getModifiers() & (Modifier.FINAL | Modifier.STATIC | Modifier.TRANSIENT)) == 0,
                        where,
                        type,
                        "is mutable (its field " + field.getName()
                                + " is not final), so a change made in place would be lost; use a record");
            }
        }
        JsonDeserializer<?> reader = deserializer(type, where);
        if (reader instanceof AbstractDeserializer) {
            List<NamedType> subtypes = subtypes(mapper, type);
            refuseIf(
                    typing == null || subtypes.isEmpty(),
                    where,
                    type,
                    "is abstract; name its kinds with @JsonTypeInfo(use = NAME) and @JsonSubTypes");
            subtypes.forEach(
                    subtype -> check(mapper.getTypeFactory().constructSpecializedType(type, subtype.getType()), where));
        } else if (reader instanceof BeanDeserializerBase bean) {
            ValueInstantiator maker = bean.getValueInstantiator();
            refuseIf(!maker.canInstantiate(), where, type, "has no constructor that Jackson can use; make it a record");
            for (BeanPropertyDefinition property : description.findProperties()) {
                shape.append(property.getName()).append(':');
                check(property.getPrimaryType(), where + "." + property.getName());
            }
        }
    }

    private JsonDeserializer<?> deserializer(JavaType type, String where) {
        try {
            return ((DefaultDeserializationContext) mapper.getDeserializationContext())
                    .createDummyInstance(mapper.getDeserializationConfig())
                    .findNonContextualValueDeserializer(type);
        } catch (JsonMappingException unusable) {
            throw new IllegalArgumentException(
                    where + " cannot be read by Jackson: " + unusable.getOriginalMessage(), unusable);
        }
    }

    private static void refuseIf(boolean wrong, String where, JavaType type, String why) {
        if (wrong) {
            throw new IllegalArgumentException(
                    where + " has the type " + type.getRawClass().getSimpleName() + ", which " + why);
        }
    }
}
