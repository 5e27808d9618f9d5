package dev.rivetenvoy.actors.internal.contract;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import dev.rivetenvoy.actors.internal.value.JsonTrees;
import java.lang.invoke.MethodType;
import java.lang.reflect.AnnotatedType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Arrays;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes one file of TypeScript declarations. */
public final class Declarations {
    private static final String CLIENT = """
            // Generated from the actors' Java interfaces. Do not edit.

            export type ActorKey = string | string[];
            export type Handle<Actions, Events> = Actions & {
              connect(params?: unknown): Connection<Actions, Events>;
              resolve(): Promise<string>;
              fetch(input: string, init?: RequestInit): Promise<Response>;
              webSocket(path?: string): Promise<WebSocket>;
            };
            export type Connection<Actions, Events> = Actions & {
              on<Name extends keyof Events>(name: Name, listener: Events[Name]): () => void;
              once<Name extends keyof Events>(name: Name, listener: Events[Name]): () => void;
              onOpen(listener: () => void): () => void;
              onClose(listener: () => void): () => void;
              onError(listener: (error: Error & { group: string; code: string; metadata?: unknown }) => void): () => void;
              dispose(): Promise<void>;
            };
            export interface Accessor<Actions, Events> {
              get(key?: ActorKey, options?: { params?: unknown }): Handle<Actions, Events>;
              getOrCreate(key?: ActorKey, options?: { params?: unknown; createWithInput?: unknown }): Handle<Actions, Events>;
              getForId(id: string, options?: { params?: unknown }): Handle<Actions, Events>;
              create(key?: ActorKey, options?: { params?: unknown; input?: unknown }): Promise<Handle<Actions, Events>>;
            }
            """;

    private static final Set<String> RESERVED =
            Set.of("in", "function", "var", "let", "delete", "typeof", "with", "export", "yield", "await", "debugger");

    private final Contracts contracts;
    private final ObjectMapper mapper;
    private final Map<JavaType, String> names = new HashMap<>();
    private final Set<String> taken = new HashSet<>(Set.of(
            "ActorKey",
            "Handle",
            "Connection",
            "Accessor",
            "Client",
            "Promise",
            "Date",
            "Set",
            "Record",
            "Error",
            "Response",
            "WebSocket",
            "RequestInit",
            "Uint8Array",
            "Partial"));
    private final StringBuilder out = new StringBuilder(CLIENT);

    public Declarations(Contracts contracts) {
        this.contracts = contracts;
        this.mapper = contracts.binder().mapper();
    }

    public String write(List<Class<?>> actors) {
        StringBuilder client = new StringBuilder();
        for (Class<?> actor : actors) {
            String actions = methods(actor.getSimpleName(), contracts.actions(actor), true);
            String events = Contract.eventsOf(actor)
                    .map(type -> methods(actor.getSimpleName() + "Events", contracts.events(type), false))
                    .orElse("{}");
            client.append("  ")
                    .append(key(Contract.actorName(actor)))
                    .append(": Accessor<")
                    .append(actions)
                    .append(", ")
                    .append(events)
                    .append(">;\n");
        }
        return out + "\nexport interface Client {\n" + client + "}\n";
    }

    private String methods(String wanted, Contract contract, boolean answered) {
        String name = unique(wanted);
        String body = contract.methods().stream()
                .map(method -> "  " + key(method.name()) + "(" + parameters(method) + "): "
                        + (answered ? "Promise<" + type(method.result()) + ">" : "void") + ";\n")
                .collect(joining());
        out.append("\nexport interface ")
                .append(name)
                .append(" {\n")
                .append(body)
                .append("}\n");
        return name;
    }

    private String parameters(Signature method) {
        java.lang.reflect.Parameter[] declared = method.method().getParameters();
        return IntStream.range(0, declared.length)
                .mapToObj(i -> {
                    String name = declared[i].getName() + (RESERVED.contains(declared[i].getName()) ? "_" : "");
                    JavaType type = method.parameters().get(i);
                    return declared[i].isVarArgs()
                            ? "..." + name + ": " + array(type)
                            : name
                                    + (i >= method.required() ? "?: " : ": ")
                                    + type(type)
                                    + orNull(declared[i].getAnnotatedType());
                })
                .collect(joining(", "));
    }

    private String type(JavaType type) {
        Class<?> raw = MethodType.methodType(type.getRawClass()).wrap().returnType();
        if (raw == Void.class || raw == Boolean.class) {
            return raw.getSimpleName().toLowerCase(Locale.ROOT);
        } else if (raw == BigInteger.class) {
            return "bigint";
        } else if (Number.class.isAssignableFrom(raw) && raw != BigDecimal.class) {
            return "number";
        } else if (raw == OptionalInt.class || raw == OptionalLong.class || raw == OptionalDouble.class) {
            return "number | null";
        } else if (raw == Instant.class || raw == Date.class) {
            return "Date";
        } else if (raw == byte[].class) {
            return "Uint8Array";
        } else if (raw == Object.class || JsonNode.class.isAssignableFrom(raw)) {
            return "unknown";
        } else if (raw == char[].class || (TypeRules.isScalar(raw) && !raw.isEnum())) {
            return "string";
        } else if (type.isReferenceType()) {
            return type(type.getContentType()) + " | null";
        } else if (type.isMapLikeType()) {
            return "{ [key: string]: " + type(type.getContentType()) + " }";
        } else if (type.isContainerType()) {
            return Set.class.isAssignableFrom(raw) ? "Set<" + type(type.getContentType()) + ">" : array(type);
        }
        return named(type);
    }

    private String array(JavaType type) {
        String item = type(type.getContentType());
        return (item.contains(" | ") ? "(" + item + ")" : item) + "[]";
    }

    private String named(JavaType type) {
        String known = names.get(type);
        if (known != null) {
            return known;
        }
        String name = unique(label(type));
        names.put(type, name);
        String definition = define(type);
        out.append("\nexport type ")
                .append(name)
                .append(" = ")
                .append(definition)
                .append(";\n");
        return name;
    }

    private String define(JavaType type) {
        if (type.isEnumType()) {
            return Arrays.stream(type.getRawClass().getEnumConstants())
                    .map(this::literal)
                    .collect(Collectors.collectingAndThen(joining(" | "), all -> all.isEmpty() ? "never" : all));
        }
        BeanDescription bean = mapper.getSerializationConfig().introspect(type);
        if (bean.findJsonValueAccessor() != null) {
            return type(bean.findJsonValueAccessor().getType());
        }
        if (type.isAbstract()) {
            List<NamedType> kinds = TypeRules.subtypes(mapper, type);
            return kinds.isEmpty()
                    ? "unknown"
                    : kinds.stream()
                            .map(kind -> type(mapper.getTypeFactory().constructSpecializedType(type, kind.getType())))
                            .collect(joining(" | "));
        }
        StringBuilder fields = new StringBuilder("{\n");
        try {
            if (!(mapper.getSerializerProviderInstance().findValueSerializer(type)
                            instanceof com.fasterxml.jackson.databind.ser.std.BeanSerializerBase)
                    && !type.isRecordType()) {
                return "unknown";
            }
            com.fasterxml.jackson.databind.jsontype.TypeSerializer kind =
                    mapper.getSerializerProviderInstance().findTypeSerializer(type);
            if (kind != null && kind.getTypeInclusion() == JsonTypeInfo.As.PROPERTY) {
                fields.append("  ")
                        .append(key(kind.getPropertyName()))
                        .append(": ")
                        .append(literal(kind.getTypeIdResolver().idFromValueAndType(null, type.getRawClass())))
                        .append(";\n");
            }
        } catch (JsonMappingException unusable) {
            throw new IllegalArgumentException(
                    type.getRawClass().getName() + " cannot be written by Jackson", unusable);
        }
        for (BeanPropertyDefinition property : bean.findProperties()) {
            JavaType held = property.getPrimaryType();
            String nullable = property.getGetter() == null
                    ? ""
                    : orNull(property.getGetter().getAnnotated().getAnnotatedReturnType());
            fields.append("  ")
                    .append(key(property.getName()))
                    .append(held.isReferenceType() ? "?: " : ": ")
                    .append(type(held))
                    .append(nullable)
                    .append(";\n");
        }
        return fields + "}";
    }

    private String unique(String wanted) {
        String name = wanted;
        for (int number = 2; !taken.add(name); number++) {
            name = wanted + number;
        }
        return name;
    }

    private String key(String name) {
        return name.matches("[A-Za-z_$][\\w$]*") && !name.equals("new") ? name : literal(name);
    }

    private String literal(Object value) {
        return new String(JsonTrees.write(contracts.binder().toTree(value), false), US_ASCII);
    }

    private static String orNull(AnnotatedType type) {
        return type.isAnnotationPresent(Nullable.class) ? " | null" : "";
    }

    /** A generic type is declared once for each use, such as {@code PageOfMessage}. */
    private static String label(JavaType type) {
        String arguments = type.getBindings().getTypeParameters().stream()
                .map(Declarations::label)
                .collect(joining("And"));
        return type.getRawClass().getSimpleName().replace("[]", "Array")
                + (arguments.isEmpty() ? "" : "Of" + arguments);
    }
}
