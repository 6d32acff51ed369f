package dev.gyre.examples;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaModifier.PROTECTED;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.gyre.loop.BackendKind;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.fs.AsyncFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The layering of docs/architecture.md. It is here because this module sees all the libraries. */
class LayeringTest {
  private static final JavaClasses GYRE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.gyre");

  /** The packages whose module exports them to everyone. */
  private static final Set<String> EXPORTED = exportedPackages();

  @Test
  void noPackagesFormACycle() {
    slices()
        .matching("dev.gyre.(**)")
        .should()
        .beFreeOfCycles()
        // The docs show these three in the root package, and every floor below it names them.
        .ignoreDependency(
            alwaysTrue(), belongToAnyOf(SystemException.class, ErrorCode.class, BackendKind.class))
        // The docs show loop.files(), whose result lives with the other file types.
        .ignoreDependency(EventLoop.class, AsyncFiles.class)
        .check(GYRE);
  }

  @Test
  void onlyTheApiAndItsDoorReachTheCore() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.gyre.loop", "dev.gyre.loop.core", "dev.gyre.loop.door")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.gyre.loop.core")
        .check(GYRE);
  }

  @Test
  void theApiNamesOnlyTypesThatUsersCanSee() {
    List<String> leaks = new ArrayList<>();
    for (JavaClass type : GYRE) {
      if (isVisible(type)) {
        Set<JavaClass> named = new HashSet<>(type.getRawInterfaces());
        type.getRawSuperclass().ifPresent(named::add);
        for (JavaMember member : type.getMembers()) {
          if (!Collections.disjoint(member.getModifiers(), Set.of(PUBLIC, PROTECTED))) {
            named.addAll(member.getAllInvolvedRawTypes());
          }
        }
        named.stream()
            .filter(other -> !isVisible(other))
            .forEach(other -> leaks.add(type.getName() + " names " + other.getName()));
      }
    }
    assertThat(leaks).isEmpty();
  }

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
    forbid("dev.gyre.node..", "dev.gyre.sim..", "dev.gyre.trace..", "dev.gyre.web..");
    forbid("dev.gyre.web..", "dev.gyre.node..");
  }

  @Test
  void theWebModulesOptionalLibrariesStayInTheirPackages() {
    forbid(
        "dev.gyre.web", "tools.jackson..", "io.micrometer..", "dev.gyre.sim..", "dev.gyre.trace..");
  }

  @Test
  void theFramingOfHttp2KnowsNoLoopOrSocket() {
    forbid("dev.gyre.http.h2", "dev.gyre.loop..");
  }

  @Test
  void onlyTheEnginePackageNamesTheEngine() {
    confine("dev.gyre.node.engine..", "org.graalvm..", "com.oracle..");
    forbid("dev.gyre.node.engine..", "dev.gyre.loop..");
  }

  @Test
  void onlyTheLinuxBackEndsAndTheJvmsTuningTouchNativeMemory() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "dev.gyre.loop.backend.linux", "dev.gyre.loop.backend.uring", "dev.gyre.node.jvm")
        // The portable back end asks only how the system words its errors.
        .and()
        .doNotHaveSimpleName("SystemWordings")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("java.lang.foreign..")
        .check(GYRE);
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
    forbid(
        "dev.gyre.examples",
        "dev.gyre.loop.backend..",
        "dev.gyre.loop.core..",
        "dev.gyre.loop.door..",
        "dev.gyre.loop.spi..");
  }

  private static boolean isVisible(JavaClass type) {
    return !type.getPackageName().startsWith("dev.gyre.")
        || (EXPORTED.contains(type.getPackageName())
            && type.getModifiers().contains(PUBLIC)
            && type.getEnclosingClass().map(LayeringTest::isVisible).orElse(true));
  }

  private static Set<String> exportedPackages() {
    Set<String> exported = new HashSet<>();
    for (String module : List.of("loop", "http", "sim", "trace", "node")) {
      Path descriptor = Path.of("../gyre-" + module, "src/main/java/module-info.java");
      try {
        Pattern.compile("exports ([a-z.]+);")
            .matcher(Files.readString(descriptor))
            .results()
            .forEach(found -> exported.add(found.group(1)));
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
    return exported;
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
