package dev.rivetenvoy.actors.internal.invoke;

import dev.rivetenvoy.actors.Connection;
import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.Invocation;
import io.micrometer.observation.transport.Kind;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A call on its way through the interceptors.
 *
 * @param next the index of the interceptor that {@link #proceed} goes to
 */
record MethodCall(Invoker invoker, Callee callee, Origin origin, int next) implements Invocation {
    @Override
    public Kind kind() {
        return origin.kind();
    }

    @Override
    public String name() {
        return callee.name();
    }

    @Override
    public Method method() {
        return callee.method();
    }

    @Override
    public List<@Nullable Object> arguments() {
        return Collections.unmodifiableList(Arrays.asList(callee.arguments()));
    }

    @Override
    public Optional<Connection> caller() {
        return Optional.ofNullable(origin.caller());
    }

    @Override
    public Object target() {
        return callee.target();
    }

    @Override
    public Context context() {
        return invoker.context();
    }

    @Override
    public @Nullable Object proceed() throws Exception {
        return invoker.proceed(callee, origin, next);
    }

    @Override
    public String toString() {
        return "Invocation[" + callee.name() + "]";
    }
}
