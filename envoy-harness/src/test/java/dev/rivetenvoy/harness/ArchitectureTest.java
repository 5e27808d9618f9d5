package dev.rivetenvoy.harness;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.client.ActorClient;
import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.workflows.WorkflowReplay;
import dev.rivetenvoy.workflows.Workflows;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    private static final JavaClasses ALL = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.rivetenvoy");

    @ParameterizedTest
    @ValueSource(strings = {"client", "actors", "workflows", "sqlite", "inspector", "devkit"})
    void aModulesInternalsAreItsOwn(String module) {
        classes()
                .that()
                .resideInAPackage("dev.rivetenvoy." + module + ".internal..")
                .should()
                .onlyHaveDependentClassesThat()
                .resideInAPackage("dev.rivetenvoy." + module + "..")
                .check(ALL);
    }

    /**
     * A module's top package is its front door, so it has two kinds of dependency that its API forces: it names the types
     * of its public subpackages, and its static factories make internal classes. No other dependency may close a cycle.
     */
    @ParameterizedTest
    @ValueSource(strings = {"client", "actors", "workflows", "sqlite", "inspector", "devkit", "spring"})
    void noPackagesFormACycle(String module) {
        String top = "dev.rivetenvoy." + module;
        slices().matching("dev.rivetenvoy.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(resideInAPackage(top), resideOutsideOfPackage(top + ".internal.."))
                .ignoreDependency(EnvoyClient.class.getName(), "dev.rivetenvoy.client.internal.DefaultEnvoyClient")
                .ignoreDependency(
                        belongToAnyOf(TypedActor.class, ActorClient.class, Workflows.class, WorkflowReplay.class),
                        resideInAPackage(top + ".internal.."))
                .check(ALL.that(resideInAPackage(top + "..")));
    }

    @Test
    void theProtocolNeedsOnlyTheJdk() {
        classes()
                .that()
                .resideInAPackage("dev.rivetenvoy.protocol")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("dev.rivetenvoy.protocol", "java..", "org.jspecify..")
                .check(ALL);
    }

    @Test
    void onlyTheStarterAndProgramsNeedWorkflows() {
        classes()
                .that()
                .resideInAPackage("dev.rivetenvoy.workflows..")
                .should()
                .onlyHaveDependentClassesThat()
                .resideInAnyPackage("..workflows..", "..spring..", "..harness..", "..examples..")
                .check(ALL);
    }

    @Test
    void onePackageKnowsNetty() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.rivetenvoy.client.internal.netty")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.netty..")
                .check(ALL);
    }

    @Test
    void thereIsNoStaticStateToAssign() {
        fields().that().areStatic().should().beFinal().check(ALL);
    }

    @Test
    void publicSignaturesNameNothingInternalAndTheClientsNoJackson() {
        assertThat(ALL.stream()
                        .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC)
                                && !type.getPackageName().matches(".*(internal|protocol).*"))
                        .flatMap(type -> type.getCodeUnits().stream())
                        .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC)))
                .isNotEmpty()
                .allSatisfy(member -> assertThat(member.getAllInvolvedRawTypes())
                        .as(member.getFullName())
                        .extracting(JavaClass::getPackageName)
                        .noneMatch(name -> name.matches(".*(\\.internal|rivetenvoy\\.protocol|netty).*")
                                || (name.contains("jackson")
                                        && member.getFullName().startsWith("dev.rivetenvoy.client"))));
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(ALL.stream().map(JavaClass::getPackage).distinct())
                .allMatch(each -> each.isAnnotatedWith(NullMarked.class));
    }
}
