package dev.gyre.node.jvm;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Finds the jars that a child needs among the host's, also inside a Spring Boot jar. */
final class Jars {
  /** Where a jar's content is: in a file, in a folder, or in another jar. */
  record Jar(URI place) {
    void writeTo(OutputStream out) throws IOException {
      if (place.getScheme().equals("file") && Files.isDirectory(Path.of(place))) {
        pack(Path.of(place), out);
        return;
      }
      try (InputStream content = place.toURL().openStream()) {
        content.transferTo(out);
      }
    }
  }

  /** A resource of each jar of the class path. */
  private static final List<String> LIBRARIES =
      List.of(
          "dev/gyre/node/NodeRuntime.class",
          "dev/gyre/node/jvm/java.options",
          "dev/gyre/loop/EventLoop.class",
          "dev/gyre/http/HttpServer.class",
          "org/graalvm/polyglot/Engine.class",
          "com/oracle/truffle/api/Truffle.class",
          "com/oracle/truffle/runtime/EngineData.class",
          "com/oracle/js/parser/Lexer.class",
          "com/oracle/truffle/regex/RegexFlags.class",
          "org/graalvm/nativeimage/Platform.class",
          "org/graalvm/jniutils/JNI.class",
          "org/graalvm/shadowed/com/ibm/icu/util/ULocale.class",
          "org/graalvm/shadowed/org/tukaani/xz/XZ.class",
          "org/bouncycastle/util/Pack.class",
          "com/aayushatharva/brotli4j/Brotli4jLoader.class",
          "com/aayushatharva/brotli4j/service/BrotliNativeProvider.class",
          "org/xbill/DNS/Name.class",
          "org/slf4j/Logger.class",
          "org/HdrHistogram/Histogram.class");

  /**
   * Of these, every jar is taken, and there need be none: they are optional, or by platform or
   * version.
   */
  private static final List<String> VARIANTS =
      List.of(
          "com/aayushatharva/brotli4j/",
          "org/graalvm/wasm/WasmLanguage.class",
          "com/github/luben/zstd/Zstd.class",
          "org/sqlite/JDBC.class",
          "META-INF/resources/_static/sucrase/",
          "META-INF/resources/webjars/cjs-module-lexer/",
          "META-INF/resources/webjars/punycode/",
          "META-INF/resources/webjars/readable-stream/",
          "META-INF/resources/webjars/web-streams-polyfill/");

  /** A resource of each of the compiler's modules. */
  private static final List<String> COMPILER =
      List.of(
          "jdk/graal/compiler/lir/LIR.class",
          "com/oracle/truffle/compiler/TruffleCompiler.class",
          "org/graalvm/collections/Pair.class",
          "org/graalvm/word/Word.class");

  final Set<Jar> libraries = new LinkedHashSet<>();
  final Set<Jar> compiler = new LinkedHashSet<>();

  Jars() throws IOException {
    // On the module path, the JDK's empty module of the compiler's name hides the real one.
    try (var loader = new URLClassLoader(modulePath(), Jars.class.getClassLoader())) {
      for (String resource : LIBRARIES) {
        libraries.add(first(loader, resource));
      }
      for (String resource : VARIANTS) {
        libraries.addAll(all(loader, resource));
      }
      for (String resource : COMPILER) {
        compiler.add(first(loader, resource));
      }
    }
    if (!Collections.disjoint(libraries, compiler)) {
      throw new IOException(
          "The compiler has been merged into another jar, and works only from jars of its own");
    }
  }

  private static URL[] modulePath() throws IOException {
    Path[] entries =
        Stream.ofNullable(System.getProperty("jdk.module.path"))
            .flatMap(path -> Stream.of(path.split(File.pathSeparator, -1)))
            .map(Path::of)
            .toArray(Path[]::new);
    List<URL> modules = new ArrayList<>();
    for (ModuleReference module : ModuleFinder.of(entries).findAll()) {
      modules.add(module.location().orElseThrow().toURL());
    }
    return modules.toArray(URL[]::new);
  }

  private static Jar first(ClassLoader loader, String resource) throws IOException {
    return all(loader, resource).stream()
        .findFirst()
        .orElseThrow(
            () ->
                new IOException("A dependency of gyre-node is missing: the one with " + resource));
  }

  private static List<Jar> all(ClassLoader loader, String resource) throws IOException {
    List<Jar> jars = new ArrayList<>();
    for (URL found : Collections.list(loader.getResources(resource))) {
      String text = found.toString();
      if (found.getProtocol().equals("file")) {
        jars.add(new Jar(URI.create(text.substring(0, text.lastIndexOf(resource)))));
      } else if (found.openConnection() instanceof JarURLConnection inJar) {
        jars.add(new Jar(URI.create(inJar.getJarFileURL().toString()).normalize()));
      }
    }
    return jars;
  }

  /** With no times, so that the same files make the same bytes. */
  private static void pack(Path folder, OutputStream out) throws IOException {
    ZipOutputStream jar = new ZipOutputStream(out);
    jar.setLevel(Deflater.NO_COMPRESSION);
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path file : all.filter(Files::isRegularFile).sorted().toList()) {
        ZipEntry entry =
            new ZipEntry(folder.relativize(file).toString().replace(File.separatorChar, '/'));
        entry.setTime(0);
        jar.putNextEntry(entry);
        Files.copy(file, jar);
      }
    }
    jar.finish();
  }
}
