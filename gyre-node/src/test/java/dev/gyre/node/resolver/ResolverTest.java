package dev.gyre.node.resolver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.node.access.Permissions;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.engine.JsRealm;
import dev.gyre.node.engine.JsonReader;
import dev.gyre.node.host.JsErrors;
import dev.gyre.node.locale.Region;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files and error codes expected here are what Node 24 gives for the same tree. */
class ResolverTest {
  private static final String PLAIN_FILES =
      """
      a.js a.json b.json bare dir.js dir/index.js node_modules/plain/index.js
      node_modules/plain/node_modules/inner/index.json node_modules/@scope/main/lib/start.js
      node_modules/maindir/lib/index.js node_modules/sugar/r.js node_modules/map/main.js
      node_modules/map/src/one.js node_modules/map/src/private/two.js\
      """;

  private static Path root;
  private static JsEngine engine;
  private static JsRealm realm;
  private static Resolver resolver;

  @BeforeAll
  static void plantTree(@TempDir Path directory) throws IOException {
    root = directory.toRealPath();
    for (String file : PLAIN_FILES.split("\\s+", -1)) {
      write(file, "");
    }
    write(
        "package.json",
        """
        {"name": "own", "type": "module", "exports": {"./self": "./a.js"}, "imports":
          {"#a": "./a.js", "#dep": {"browser": "./no.js", "node": "plain"}, "#d/*": "./dir/*.js"}}
        """);
    install("@scope/main", "\uFEFF{\r\n'main': 'lib/start'\r\n}\r\n");
    install("maindir", "{'main': './lib'}");
    install("lost", "{'main': 'gone.js'}");
    install("sugar", "{'exports': {'import': './no.js', 'require': './r.js'}}");
    install("mixed", "{'exports': {'.': './r.js', 'node': './r.js'}}");
    install("broken", "{'main': ");
    install(
        "map",
        """
        {'main': 'ignored.js', 'exports': {
          '.': {'node': {'import': './no.js'}, 'default': ['bad:target', './main.js']},
          './x/*': './src/*.js', './x/*.js': './src/*.js', './x/private/*': null,
          './out': './../plain/index.js', './gone': './gone.js'}}
        """);
    Files.createSymbolicLink(root.resolve("node_modules/linked"), Path.of("../dir"));
    engine = new JsEngine();
    realm = engine.newRealm(Region.of(Map.of()), JsErrors::translate);
    resolver =
        new Resolver(
            new DiskFiles(Permissions.ALL), ModuleOptions.DEFAULT, new JsonReader(realm)::read);
  }

  @AfterAll
  static void closeEngine() {
    realm.close();
    engine.close();
  }

  @ParameterizedTest
  @CsvSource({
    "./a, a.js",
    "./a.json, a.json",
    "./b, b.json",
    "./bare, bare",
    "./dir, dir.js",
    "./dir/, dir/index.js",
    "./dir/., dir/index.js",
    "./dir/../a, a.js",
    "plain, node_modules/plain/index.js",
    "@scope/main, node_modules/@scope/main/lib/start.js",
    "@scope/main/lib/start, node_modules/@scope/main/lib/start.js",
    "maindir, node_modules/maindir/lib/index.js",
    "sugar, node_modules/sugar/r.js",
    "map, node_modules/map/main.js",
    "map/x/one, node_modules/map/src/one.js",
    "map/x/one.js, node_modules/map/src/one.js",
    "linked, dir/index.js",
    "own/self, a.js",
    "'#a', a.js",
    "'#dep', node_modules/plain/index.js",
    "'#d/index', dir/index.js"
  })
  void finds(String specifier, String file) {
    assertThat(resolve(specifier, root)).isEqualTo(root.resolve(file));
  }

  @ParameterizedTest
  @ValueSource(strings = {"./none", "./a.js/", "inner", "nul\0"})
  void findsNothing(String specifier) {
    assertThat(resolve(specifier, root)).isNull();
  }

  @Test
  void searchesFromTheNearestNodeModulesOutwards() {
    Path plain = root.resolve("node_modules/plain");
    assertThat(resolve("inner", plain)).isEqualTo(plain.resolve("node_modules/inner/index.json"));
    assertThat(resolve("sugar", plain)).isEqualTo(root.resolve("node_modules/sugar/r.js"));
  }

  @ParameterizedTest
  @CsvSource({
    "lost, MODULE_NOT_FOUND, node_modules/lost",
    "broken, ERR_INVALID_PACKAGE_CONFIG, node_modules/broken",
    "mixed, ERR_INVALID_PACKAGE_CONFIG, node_modules/mixed",
    "sugar/r.js, ERR_PACKAGE_PATH_NOT_EXPORTED, node_modules/sugar",
    "map/x/private/two, ERR_PACKAGE_PATH_NOT_EXPORTED, node_modules/map",
    "map/x/../main, ERR_INVALID_MODULE_SPECIFIER, node_modules/map",
    "map/out, ERR_INVALID_PACKAGE_TARGET, node_modules/map",
    "map/gone, MODULE_NOT_FOUND, node_modules/map",
    "own, ERR_PACKAGE_PATH_NOT_EXPORTED, ''",
    "'#none', ERR_PACKAGE_IMPORT_NOT_DEFINED, ''"
  })
  void namesTheManifestAtFault(String specifier, String code, String directory) {
    assertThatThrownBy(() -> resolve(specifier, root))
        .hasMessageContaining(root.resolve(directory).resolve("package.json").toString())
        .isInstanceOfSatisfying(
            ResolutionException.class, failure -> assertThat(failure.code()).isEqualTo(code));
  }

  @ParameterizedTest
  @CsvSource({"dir/index.js, module", "node_modules/plain/index.js, ''"})
  void knowsThePackageType(String file, String expected) {
    assertThat(resolver.packageType(root.resolve(file))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "./a.js?q=1#h, a.js?q=1#h",
    "./%61.js, a.js",
    "@scope/main, node_modules/@scope/main/lib/start.js",
    "linked/index.js, dir/index.js",
    "'#dep', node_modules/plain/index.js"
  })
  void findsImports(String specifier, String url) {
    assertThat(resolveImport(specifier)).isEqualTo(FileUrls.of(root) + "/" + url);
  }

  @ParameterizedTest
  @CsvSource({
    "./a, ERR_MODULE_NOT_FOUND",
    "./dir, ERR_UNSUPPORTED_DIR_IMPORT",
    "./dir%2Findex.js, ERR_INVALID_MODULE_SPECIFIER",
    "@scope, ERR_INVALID_MODULE_SPECIFIER",
    "sugar, ERR_MODULE_NOT_FOUND",
    "file://elsewhere/a.js, ERR_INVALID_FILE_URL_HOST"
  })
  void refusesImports(String specifier, String code) {
    assertThatThrownBy(() -> resolveImport(specifier))
        .isInstanceOfSatisfying(
            ResolutionException.class, failure -> assertThat(failure.code()).isEqualTo(code));
  }

  private static String resolveImport(String specifier) {
    return resolver.resolveImport(specifier, FileUrls.of(root.resolve("main.js")), _ -> false);
  }

  private static Path resolve(String specifier, Path from) {
    List<Path> roots = Resolver.packageRoots(from);
    return resolver.resolve(specifier, from, roots, List.of(".js", ".json"));
  }

  private static void install(String name, String manifest) throws IOException {
    write("node_modules/" + name + "/package.json", manifest.replace('\'', '"'));
  }

  private static void write(String file, String text) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), text);
  }
}
