package dev.gyre.loop.backend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.process.Signal;
import java.io.IOException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Has a C compiler for each processor compare the back ends' numbers with the system's headers. */
@EnabledOnOs(OS.LINUX)
class LayoutsTest {
  private static final String PACKAGE = "dev.gyre.loop.backend.";

  private final StringBuilder definitions = new StringBuilder();
  private final StringBuilder checks = new StringBuilder();

  @ParameterizedTest
  @ValueSource(strings = {"x86_64", "aarch64"})
  void areThoseOfTheHeaders(String processor, @TempDir Path folder) throws Exception {
    Path compiler = Path.of("/usr/bin", processor + "-linux-gnu-gcc");
    assumeTrue(
        Files.exists(compiler) || System.getenv("GYRE_REQUIRE_TOOLS") != null, "no " + compiler);

    URL classes = Backend.class.getProtectionDomain().getCodeSource().getLocation();
    try (var loader = new URLClassLoader(new URL[] {classes}, null)) {
      pretendToBeOn(processor, loader);
      for (String name : classNames(Path.of(classes.toURI()))) {
        addConstants(loader.loadClass(PACKAGE + name));
      }
      addOpenFlags(loader.loadClass(PACKAGE + "linux.LinuxFiles"));
    }
    addErrorsAndSignals();

    String layouts = Files.readString(Path.of("src/test/resources/layouts.c"));
    Path source = Files.writeString(folder.resolve("layouts.c"), definitions + layouts + checks);
    Process check =
        new ProcessBuilder(compiler.toString(), "-fsyntax-only", "-Wunused-macros", "" + source)
            .redirectErrorStream(true)
            .start();
    try (var complaints = check.inputReader()) {
      assertThat(complaints.lines()).isEmpty();
    }
    assertThat(check.waitFor()).isZero();
  }

  private static void pretendToBeOn(String processor, ClassLoader loader) throws Exception {
    String actual = System.setProperty("os.arch", processor);
    try {
      Class.forName(PACKAGE + "linux.LinuxSupport", true, loader);
    } finally {
      System.setProperty("os.arch", actual);
    }
  }

  private static List<String> classNames(Path classes) throws IOException {
    List<String> names = new ArrayList<>();
    for (String part : List.of("linux.", "epoll.", "uring.")) {
      try (Stream<Path> files = Files.list(classes.resolve((PACKAGE + part).replace('.', '/')))) {
        files.forEach(
            file -> names.add(part + file.getFileName().toString().replace(".class", "")));
      }
    }
    return names;
  }

  private void addConstants(Class<?> type) throws ReflectiveOperationException {
    for (Field field : type.getDeclaredFields()) {
      Object value = Modifier.isStatic(field.getModifiers()) ? opened(field).get(null) : null;
      if (value instanceof Number) {
        definitions.append(
            "#define %s_%s (%sLL)\n".formatted(type.getSimpleName(), field.getName(), value));
      } else if (value instanceof Record option) {
        addCheck(opened(option.getClass().getDeclaredField("name")).get(option), field.getName());
      }
    }
  }

  private void addOpenFlags(Class<?> files) throws ReflectiveOperationException {
    Method translate = opened(files.getDeclaredMethod("nativeFlags", int.class));
    for (Field flag : OpenFlags.class.getFields()) {
      addCheck(translate.invoke(null, flag.get(null)), "O_" + flag.getName());
    }
  }

  private void addErrorsAndSignals() throws ReflectiveOperationException {
    for (ErrorCode code : ErrorCode.values()) {
      // The others are libuv's inventions.
      if (code.errno() > -1000) {
        addCheck(-code.errno(), code.name());
      }
    }
    for (Signal signal : Signal.values()) {
      addCheck(opened(Signal.class.getDeclaredField("number")).get(signal), signal.name());
    }
  }

  private void addCheck(Object ours, String theirs) {
    checks.append("SAME(%s, %s)\n".formatted(ours, theirs));
  }

  private static <T extends AccessibleObject> T opened(T member) {
    member.setAccessible(true);
    return member;
  }
}
