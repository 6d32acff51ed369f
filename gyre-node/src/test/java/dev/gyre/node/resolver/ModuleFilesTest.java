package dev.gyre.node.resolver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.node.access.AccessDeniedException;
import dev.gyre.node.access.Permissions;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModuleFilesTest {
  private static final String WEBJARS = "META-INF/resources/webjars/";
  private static final List<String> JS = List.of(".js");

  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void findsPackagesOnTheClassPath(boolean packed) throws IOException {
    Path classes = scratch.resolve("my classes");
    write(classes.resolve(WEBJARS + "a__b/1.0.0/lib/index.js"), "scoped");
    write(classes.resolve(WEBJARS + "plain/2.0.0/index.js"), "plain");
    write(classes.resolve("js/own/index.js"), "own");
    URL[] entries = {(packed ? jarOf(classes) : classes).toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(entries, null)) {
      var options =
          new ModuleOptions(
              List.of(ClassPathFiles.ROOT.resolve("js")), new LoaderResources(loader), Map.of());
      var nothing = new Permissions(List.of(), List.of(), false, false);
      Resolver resolver = new Resolver(new DiskFiles(nothing), options, _ -> Map.of());

      Path scoped = resolver.resolve("@a/b/lib", scratch, List.of(), JS);
      assertThat(scoped).isEqualTo(ClassPathFiles.PACKAGES.resolve("@a/b/lib/index.js"));
      assertThat(resolver.files().readText(scoped)).isEqualTo("scoped");
      assertThat(resolver.resolveImport("plain", FileUrls.of(scoped), _ -> false))
          .isEqualTo("file:///classpath/node_modules/plain/index.js");
      assertThat(resolver.files().readText(resolver.resolve("own", scratch, List.of(), JS)))
          .isEqualTo("own");
      assertThat(resolver.resolve("absent", scratch, List.of(), JS)).isNull();
    }
  }

  @Test
  void seesOnlyWhatMayBeRead() throws IOException {
    Path open = scratch.toRealPath().resolve("open");
    write(open.resolve("a.js"), "");
    write(scratch.resolve("package.json"), "closed, so never parsed");
    write(scratch.resolve("secret.js"), "");
    Files.createSymbolicLink(open.resolve("link.js"), scratch.resolve("secret.js"));
    var files = new DiskFiles(new Permissions(List.of(open), List.of(), false, false));
    Resolver resolver = new Resolver(files, ModuleOptions.DEFAULT, _ -> Map.of("type", "module"));

    assertThat(resolver.resolve("./a", open, List.of(), JS)).isEqualTo(open.resolve("a.js"));
    assertThat(resolver.packageType(open.resolve("a.js"))).isEmpty();
    assertThat(resolver.resolve("../secret", open, List.of(), JS)).isNull();
    assertThat(resolver.resolve("./link", open, List.of(), JS)).isNull();
    assertThatThrownBy(() -> files.read(open.resolve("link.js")))
        .isInstanceOf(AccessDeniedException.class);
  }

  private Path jarOf(Path folder) throws IOException {
    Path jar = scratch.resolve("packed.jar");
    try (var out = new JarOutputStream(Files.newOutputStream(jar));
        Stream<Path> tree = Files.walk(folder)) {
      for (Path path : tree.skip(1).toList()) {
        boolean isFolder = Files.isDirectory(path);
        out.putNextEntry(new ZipEntry(folder.relativize(path) + (isFolder ? "/" : "")));
        out.write(isFolder ? new byte[0] : Files.readAllBytes(path));
      }
    }
    return jar;
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text, UTF_8);
  }
}
