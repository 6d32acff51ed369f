package dev.gyre.examples;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.gyre.loop.BackendKind;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import org.junit.jupiter.api.Test;

/** The layering of docs/architecture.md. It is here because this module sees all the libraries. */
class LayeringTest {
  private static final JavaClasses GYRE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.gyre");

  @Test
  void theLoopKnowsNothingOfJavaScript() {
    forbid("dev.gyre.loop..", "dev.gyre.node..", "org.graalvm..", "com.oracle..");
  }

  @Test
  void modulesDependOnlyDownwards() {
    forbid("dev.gyre.loop..", "dev.gyre.http..", "dev.gyre.sim..", "dev.gyre.trace..");
    forbid("dev.gyre.http..", "dev.gyre.node..", "dev.gyre.sim..", "dev.gyre.trace..");
    forbid("dev.gyre.sim..", "dev.gyre.node..", "dev.gyre.http..", "dev.gyre.trace..");
    forbid("dev.gyre.trace..", "dev.gyre.node..", "dev.gyre.http..", "dev.gyre.sim..");
    forbid("dev.gyre.node..", "dev.gyre.sim..", "dev.gyre.trace..");
  }

  @Test
  void onlyTheEnginePackageNamesTheEngine() {
    confine("dev.gyre.node.engine..", "org.graalvm..", "com.oracle..");
    forbid("dev.gyre.node.engine..", "dev.gyre.loop..", "dev.gyre.node.binding..");
  }

  @Test
  void onlyTheEpollBackEndCallsC() {
    confine("dev.gyre.loop.backend.epoll", "java.lang.foreign..");
  }

  @Test
  void onlyTheChoiceOfBackEndNamesOne() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.gyre.loop.backend..")
        .and()
        .haveNameNotMatching(".*\\.BackendChoice")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.gyre.loop.backend.*")
        .check(GYRE);
  }

  @Test
  void aBackEndKnowsOfTheLoopOnlyItsErrors() {
    noClasses()
        .that()
        .resideInAPackage("dev.gyre.loop.backend..")
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.gyre.loop")
                .and(
                    DescribedPredicate.not(
                        belongToAnyOf(SystemException.class, ErrorCode.class, BackendKind.class))))
        .check(GYRE);
  }

  @Test
  void examplesUseOnlyThePublicApi() {
    forbid("dev.gyre.examples", "dev.gyre.loop.backend..", "dev.gyre.loop.internal..");
  }

  private static void forbid(String from, String... to) {
    noClasses()
        .that()
        .resideInAPackage(from)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(to)
        .check(GYRE);
  }

  private static void confine(String onlyUser, String... used) {
    noClasses()
        .that()
        .resideOutsideOfPackage(onlyUser)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(used)
        .check(GYRE);
  }
}
