package dev.gyre.node.resolver;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Mounts a class loader's resources, read-only, at {@link #ROOT}, with each WebJar as a package in
 * {@link #PACKAGES}. Every other path is left to {@code others}.
 */
public final class ClassPathFiles implements ModuleFiles {
  public static final Path ROOT = Path.of("/classpath").toAbsolutePath();
  public static final Path PACKAGES = ROOT.resolve("node_modules");

  private static final String WEBJARS = "META-INF/resources/webjars/";

  private final Resources resources;
  private final ModuleFiles others;

  /** By WebJar name, the resource folder of its version. */
  private final Map<String, Optional<String>> folders = new ConcurrentHashMap<>();

  public ClassPathFiles(Resources resources, ModuleFiles others) {
    this.resources = resources;
    this.others = others;
  }

  @Override
  public boolean isFile(Path path) {
    return path.startsWith(ROOT) ? resources.isFile(resourceAt(path)) : others.isFile(path);
  }

  @Override
  public boolean isDirectory(Path path) {
    return path.startsWith(ROOT) ? resources.isFolder(resourceAt(path)) : others.isDirectory(path);
  }

  @Override
  public Path realPath(Path file) throws IOException {
    return file.startsWith(ROOT) ? file : others.realPath(file);
  }

  @Override
  public byte[] read(Path file) throws IOException {
    if (!file.startsWith(ROOT)) {
      return others.read(file);
    }
    byte[] content = resources.read(resourceAt(file));
    if (content == null) {
      throw new NoSuchFileException(file.toString());
    }
    return content;
  }

  /** The names in a folder below {@link #ROOT}, from the first place that has that folder. */
  public List<String> list(Path directory) throws IOException {
    return resources.list(resourceAt(directory));
  }

  private String resourceAt(Path path) {
    String plain = ROOT.relativize(path).toString().replace(File.separatorChar, '/');
    if (!plain.startsWith("node_modules/")) {
      return plain;
    }
    String inside = plain.substring("node_modules/".length());
    String flat = inside.startsWith("@") ? inside.substring(1).replaceFirst("/", "__") : inside;
    String name = flat.split("/", 2)[0];
    String ownFolder = plain.substring(0, plain.length() - (flat.length() - name.length()));
    return folders
        .computeIfAbsent(name, _ -> webJarFolder(name, ownFolder))
        .map(folder -> folder + flat.substring(name.length()))
        .orElse(plain);
  }

  /** A package that the host ships in node_modules wins over a WebJar that some library brought. */
  private Optional<String> webJarFolder(String name, String ownFolder) {
    try {
      return resources.isFolder(ownFolder)
          ? Optional.empty()
          : resources.list(WEBJARS + name).stream()
              .findFirst()
              .map(version -> WEBJARS + name + "/" + version);
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
