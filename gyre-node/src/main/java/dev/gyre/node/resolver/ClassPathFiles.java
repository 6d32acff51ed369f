package dev.gyre.node.resolver;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;

/**
 * Mounts a class loader's resources, read-only, at {@link #ROOT}, with each WebJar as a package in
 * {@link #PACKAGES}. Every other path is left to {@code others}.
 */
public final class ClassPathFiles implements ModuleFiles {
  public static final Path ROOT = Path.of("/classpath").toAbsolutePath();
  public static final Path PACKAGES = ROOT.resolve("node_modules");

  private static final String WEBJARS = "META-INF/resources/webjars/";

  private final ClassLoader loader;
  private final ModuleFiles others;

  /** By WebJar name, the resource folder of its version. */
  private final Map<String, Optional<String>> folders = new ConcurrentHashMap<>();

  public ClassPathFiles(ClassLoader loader, ModuleFiles others) {
    this.loader = loader;
    this.others = others;
  }

  @Override
  public boolean isFile(Path path) {
    if (!path.startsWith(ROOT)) {
      return others.isFile(path);
    }
    return loader.getResource(resourceAt(path)) != null && !isDirectory(path);
  }

  @Override
  public boolean isDirectory(Path path) {
    if (!path.startsWith(ROOT)) {
      return others.isDirectory(path);
    }
    // In a jar only a folder answers to a final slash; on disk a file does too.
    URL found = loader.getResource(resourceAt(path) + "/");
    return found != null && (!isOnDisk(found) || Files.isDirectory(onDisk(found)));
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
    try (InputStream content = loader.getResourceAsStream(resourceAt(file))) {
      if (content == null) {
        throw new NoSuchFileException(file.toString());
      }
      return content.readAllBytes();
    }
  }

  /** The names in a folder below {@link #ROOT}, from the first place that has that folder. */
  public List<String> list(Path directory) throws IOException {
    String folder = resourceAt(directory) + "/";
    URL found = loader.getResource(folder);
    return found == null ? List.of() : children(found, folder);
  }

  private String resourceAt(Path path) {
    String plain = ROOT.relativize(path).toString().replace(File.separatorChar, '/');
    if (!plain.startsWith("node_modules/")) {
      return plain;
    }
    String inside = plain.substring("node_modules/".length());
    String flat = inside.startsWith("@") ? inside.substring(1).replaceFirst("/", "__") : inside;
    String name = flat.split("/", 2)[0];
    return folders
        .computeIfAbsent(name, this::versionFolder)
        .map(folder -> folder + flat.substring(name.length()))
        .orElse(plain);
  }

  /** As with classes, the first on the class path wins. */
  private Optional<String> versionFolder(String name) {
    String folder = WEBJARS + name + "/";
    URL found = loader.getResource(folder);
    try {
      return (found == null ? Stream.<String>empty() : children(found, folder).stream())
          .findFirst()
          .map(version -> folder + version);
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  private static List<String> children(URL found, String folder) throws IOException {
    if (isOnDisk(found)) {
      try (Stream<Path> children = Files.list(onDisk(found))) {
        return children.map(child -> "" + child.getFileName()).sorted().toList();
      }
    }
    URLConnection connection = found.openConnection();
    if (!(connection instanceof JarURLConnection inJar)) {
      return List.of();
    }
    inJar.setUseCaches(false);
    try (JarFile jar = inJar.getJarFile()) {
      return jar.stream()
          .map(ZipEntry::getName)
          .filter(entry -> entry.startsWith(folder) && !entry.equals(folder))
          .map(entry -> entry.substring(folder.length()).split("/", 2)[0])
          .distinct()
          .toList();
    }
  }

  private static boolean isOnDisk(URL resource) {
    return resource.getProtocol().equals("file");
  }

  private static Path onDisk(URL resource) {
    return Path.of(URI.create(resource.toString()));
  }
}
