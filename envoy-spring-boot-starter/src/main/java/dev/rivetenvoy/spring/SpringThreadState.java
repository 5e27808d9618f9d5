package dev.rivetenvoy.spring;

import java.util.ArrayList;
import java.util.List;
import org.springframework.context.i18n.LocaleContextHolder;
import org.springframework.format.datetime.standard.DateTimeContextHolder;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.ClassUtils;
import org.springframework.web.context.request.RequestContextHolder;

/** Clears what Spring keeps in thread-locals, so that one actor's user or transaction never reaches another actor. */
final class SpringThreadState {
    private SpringThreadState() {}

    /** Returns a clean-up for each part of Spring that the application has. */
    static List<Runnable> cleanups() {
        List<Runnable> cleanups = new ArrayList<>();
        cleanups.add(LocaleContextHolder::resetLocaleContext);
        cleanups.add(DateTimeContextHolder::resetDateTimeContext);
        if (isPresent("org.springframework.security.core.context.SecurityContextHolder")) {
            cleanups.add(SpringThreadState::clearSecurityContext);
        }
        if (isPresent("org.springframework.web.context.request.RequestContextHolder")) {
            cleanups.add(RequestContextHolder::resetRequestAttributes);
        }
        if (isPresent("org.springframework.transaction.support.TransactionSynchronizationManager")) {
            cleanups.add(SpringThreadState::leaveTransaction);
        }
        return cleanups;
    }

    private static void clearSecurityContext() {
        // The global strategy has one context for the whole application, which is not this thread's to clear.
        String strategy =
                SecurityContextHolder.getContextHolderStrategy().getClass().getName();
        if (!strategy.endsWith(".GlobalSecurityContextHolderStrategy")) {
            SecurityContextHolder.clearContext();
        }
    }

    /** Otherwise the next actor would join a transaction that was left open, and its writes would never be committed. */
    private static void leaveTransaction() {
        List.copyOf(TransactionSynchronizationManager.getResourceMap().keySet())
                .forEach(TransactionSynchronizationManager::unbindResourceIfPossible);
        TransactionSynchronizationManager.clear();
    }

    private static boolean isPresent(String className) {
        return ClassUtils.isPresent(className, SpringThreadState.class.getClassLoader());
    }
}
