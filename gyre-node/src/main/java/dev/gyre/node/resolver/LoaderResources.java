package dev.gyre.node.resolver;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;

/** The resources of a class loader, in folders or in jars. */
public record LoaderResources(ClassLoader loader) implements Resources {
  @Override
  public boolean isFile(String name) {
    return loader.getResource(name) != null && !isFolder(name);
  }

  @Override
  public boolean isFolder(String name) {
    // In a jar only a folder answers to a final slash; on disk a file does too.
    URL found = loader.getResource(name + "/");
    return found != null && (!isOnDisk(found) || Files.isDirectory(onDisk(found)));
  }

  @Override
  public byte @Nullable [] read(String name) throws IOException {
    try (InputStream content = loader.getResourceAsStream(name)) {
      return content == null ? null : content.readAllBytes();
    }
  }

  @Override
  public List<String> list(String folder) throws IOException {
    URL found = loader.getResource(folder + "/");
    return found == null ? List.of() : children(found, folder + "/");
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
