package dev.rivetenvoy.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.client.ActorClient;
import dev.rivetenvoy.client.ActorType;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.i18n.LocaleContextHolder;
import org.springframework.core.OverridingClassLoader;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;

class SpringThreadStateTest {
    public interface Desk {
        /** Returns what an earlier caller left on the thread. */
        List<String> serve(String user);
    }

    private static List<String> lookAndLitter(String user) {
        List<String> found = new ArrayList<>();
        if (SecurityContextHolder.getContext().getAuthentication() != null) {
            found.add("user");
        }
        if (LocaleContextHolder.getLocaleContext() != null) {
            found.add("locale");
        }
        if (RequestContextHolder.getRequestAttributes() != null) {
            found.add("request");
        }
        if (TransactionSynchronizationManager.isActualTransactionActive()
                || TransactionSynchronizationManager.unbindResourceIfPossible("database") != null) {
            found.add("transaction");
        }
        SecurityContextHolder.getContext().setAuthentication(new TestingAuthenticationToken(user, ""));
        LocaleContextHolder.setLocale(Locale.FRENCH);
        RequestContextHolder.setRequestAttributes((RequestAttributes) Proxy.newProxyInstance(
                Desk.class.getClassLoader(), new Class<?>[] {RequestAttributes.class}, (self, method, given) -> null));
        TransactionSynchronizationManager.setActualTransactionActive(true);
        TransactionSynchronizationManager.bindResource("database", user);
        return found;
    }

    @Test
    void noActorSeesAnothersUserLocaleRequestOrTransaction() {
        new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(RivetAutoConfiguration.class))
                .withClassLoader(new FilteredClassLoader("org.springframework.boot.health"))
                .withPropertyValues("rivet.local-engine.port=0", "rivet.local-engine.keep-data=false")
                .withBean(
                        ActorType.class,
                        () -> TypedActor.of(Desk.class, context -> SpringThreadStateTest::lookAndLitter))
                .run(context -> {
                    ActorClient actors = context.getBean(ActorClient.class);
                    for (int i = 0; i < 10; i++) {
                        assertThat(actors.getOrCreate(Desk.class, "desk-" + i % 2)
                                        .serve("user-" + i))
                                .isEmpty();
                    }
                });
    }

    @Test
    void anApplicationWideSecurityContextIsKept() {
        SecurityContextHolder.setStrategyName(SecurityContextHolder.MODE_GLOBAL);
        try {
            SecurityContextHolder.getContext().setAuthentication(new TestingAuthenticationToken("service", ""));
            SpringThreadState.cleanups().forEach(Runnable::run);
            assertThat(SecurityContextHolder.getContext().getAuthentication().getName())
                    .isEqualTo("service");
        } finally {
            SecurityContextHolder.clearContext();
            SecurityContextHolder.setStrategyName(SecurityContextHolder.MODE_THREADLOCAL);
        }
    }

    @Test
    void anApplicationNeedsNeitherSecurityNorWebNorTransactions() throws Exception {
        ClassLoader without =
                new OverridingClassLoader(new FilteredClassLoader(
                        "org.springframework.security", "org.springframework.web", "org.springframework.transaction")) {
                    @Override
                    protected boolean isEligibleForOverriding(String name) {
                        return name.equals(SpringThreadState.class.getName());
                    }
                };
        Method cleanups = without.loadClass(SpringThreadState.class.getName()).getDeclaredMethod("cleanups");
        cleanups.setAccessible(true);
        assertThat((List<?>) cleanups.invoke(null)).hasSize(2).allSatisfy(cleanup -> ((Runnable) cleanup).run());
    }
}
