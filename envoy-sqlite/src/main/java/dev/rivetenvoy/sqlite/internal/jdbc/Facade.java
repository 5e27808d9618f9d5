package dev.rivetenvoy.sqlite.internal.jdbc;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.client.storage.StorageException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Stands behind a JDBC interface. A call goes to the subclass's public method of the same signature, and otherwise to
 * {@link #other}, so that the hundreds of methods that differ only in a type are written once.
 */
abstract class Facade implements InvocationHandler {
    private static final ClassValue<Map<Method, Optional<Method>>> METHODS = new ClassValue<>() {
        @Override
        protected Map<Method, Optional<Method>> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private static final Object[] NO_ARGUMENTS = {};

    private boolean closed;

    final <T> T as(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(Facade.class.getClassLoader(), new Class<?>[] {type}, this));
    }

    @Override
    public final @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] given) throws Throwable {
        Object[] arguments = given == null ? NO_ARGUMENTS : given;
        return switch (method.getName()) {
            case "equals" ->
                arguments[0] != null
                        && Proxy.isProxyClass(arguments[0].getClass())
                        && equals(Proxy.getInvocationHandler(arguments[0]));
            case "hashCode" -> hashCode();
            case "toString" -> toString();
            case "isWrapperFor" -> ((Class<?>) arguments[0]).isInstance(proxy);
            case "unwrap" -> {
                if (!((Class<?>) arguments[0]).isInstance(proxy)) {
                    throw new SQLException("The driver's own objects are not available: they would bypass the engine");
                }
                yield proxy;
            }
            case "isClosed" -> closed;
            case "isValid" -> !closed;
            case "getWarnings", "clearWarnings" -> null;
            case "close" -> {
                closed = true;
                closing();
                yield null;
            }
            default -> call(method, arguments);
        };
    }

    void closing() throws SQLException {}

    @Nullable
    Object other(Method method, Object[] arguments) throws SQLException {
        throw new SQLFeatureNotSupportedException(method.getDeclaringClass().getSimpleName() + "." + method.getName()
                + " is not supported on an actor's database");
    }

    static SQLException translate(RuntimeException failure) {
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof StorageException storage && storage.outcome() == StorageException.Outcome.UNKNOWN) {
            return new SQLException(message, "08007", failure);
        }
        return message.contains("constraint failed")
                ? new SQLIntegrityConstraintViolationException(message, "23000", failure)
                : new SQLException(message, failure);
    }

    private @Nullable Object call(Method method, Object[] arguments) throws Throwable {
        if (closed) {
            throw new SQLException("The " + method.getDeclaringClass().getSimpleName() + " is closed");
        }
        Method own = METHODS.get(getClass()).computeIfAbsent(method, this::find).orElse(null);
        try {
            return own == null ? other(method, arguments) : own.invoke(this, arguments);
        } catch (InvocationTargetException wrapped) {
            throw wrapped.getCause() instanceof RuntimeException failure
                    ? translate(failure)
                    : requireNonNull(wrapped.getCause());
        } catch (RuntimeException failure) {
            throw translate(failure);
        }
    }

    private Optional<Method> find(Method wanted) {
        return Arrays.stream(getClass().getMethods())
                .filter(own -> own.getName().equals(wanted.getName())
                        && Arrays.equals(own.getParameterTypes(), wanted.getParameterTypes()))
                .findFirst();
    }
}
