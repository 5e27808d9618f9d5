package dev.rivetenvoy.harness.support;

import dev.rivetenvoy.devkit.junit.RivetTest;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Leaves a test out when its class is run again on the in-memory engine. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@ExtendWith(RealEngineOnly.Condition.class)
public @interface RealEngineOnly {
    /** Says what it needs that the in-memory engine lacks. */
    String value();

    final class Condition implements ExecutionCondition {
        @Override
        public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
            String needs = context.getRequiredTestMethod()
                    .getAnnotation(RealEngineOnly.class)
                    .value();
            return context.getRequiredTestClass()
                            .getAnnotation(RivetTest.class)
                            .engine()
                            .equals(RivetTest.IN_MEMORY)
                    ? ConditionEvaluationResult.disabled("It needs " + needs)
                    : ConditionEvaluationResult.enabled("The engine is real");
        }
    }
}
