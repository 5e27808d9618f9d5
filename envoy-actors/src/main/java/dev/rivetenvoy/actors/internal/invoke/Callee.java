package dev.rivetenvoy.actors.internal.invoke;

import dev.rivetenvoy.actors.Invocation;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * What an {@link Invocation} describes, and the code that runs once every interceptor has proceeded.
 *
 * @param name that of the method, or of the queue
 */
@SuppressWarnings("ArrayRecordComponent") // Nothing writes to the array.
public record Callee(
        String name, Method method, Object target, @Nullable Object[] arguments, Code code) {
    /** Code that may give no result. */
    public interface Code {
        @Nullable
        Object call() throws Exception;
    }

    /** Returns a method of one of the library's own interfaces, which takes one generic argument. */
    public static Method methodOf(Class<?> type, String name) {
        try {
            return type.getMethod(name, Object.class);
        } catch (NoSuchMethodException renamed) {
            throw new LinkageError(type.getName() + " has no method " + name, renamed);
        }
    }
}
