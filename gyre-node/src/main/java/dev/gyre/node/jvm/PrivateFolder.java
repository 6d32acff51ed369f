package dev.gyre.node.jvm;

import static java.nio.file.attribute.PosixFilePermissions.asFileAttribute;
import static java.nio.file.attribute.PosixFilePermissions.fromString;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Finds a place for files that a child JVM will run, where no other user can change them. */
final class PrivateFolder {
  private static final int WRITABLE_BY_OTHERS = 0b000_010_010;
  private static final int STICKY = 1 << 9;
  private static final boolean IS_UNIX =
      FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

  private PrivateFolder() {}

  /** The user's cache, or else a folder among the temporary files. */
  static Path find() throws IOException {
    String cache =
        requireNonNullElse(
            System.getenv("XDG_CACHE_HOME"), System.getProperty("user.home") + "/.cache");
    Path fresh = Files.createTempDirectory("gyre");
    for (Path wanted :
        List.of(
            Path.of(cache, "gyre", "jvm"),
            fresh.resolveSibling(
                "gyre-jvm-" + Files.getOwner(fresh).getName().replaceAll("\\W", "_")))) {
      if (wanted.isAbsolute() && isUsable(wanted, Files.getOwner(fresh))) {
        Files.delete(fresh);
        return wanted.toRealPath();
      }
    }
    return fresh;
  }

  /** Makes the folder if it is not there. Whoever can change a folder above it could replace it. */
  static boolean isUsable(Path folder, UserPrincipal user) {
    try {
      if (!IS_UNIX) {
        return Files.getOwner(Files.createDirectories(folder)).equals(user);
      }
      Files.createDirectories(folder, asFileAttribute(fromString("rwx------")));
      Path real = folder.toRealPath();
      boolean isSafe =
          Files.isWritable(real)
              && Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(user)
              && Files.getOwner(real).equals(user)
              && (modeOf(real) & WRITABLE_BY_OTHERS) == 0;
      for (Path above = real.getParent(); above != null && isSafe; above = above.getParent()) {
        isSafe =
            (Files.getOwner(above).equals(user) || Files.getAttribute(above, "unix:uid").equals(0))
                && ((modeOf(above) & WRITABLE_BY_OTHERS) == 0 || (modeOf(above) & STICKY) != 0);
      }
      return isSafe;
    } catch (IOException _) {
      return false;
    }
  }

  static void delete(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    } catch (NoSuchFileException _) {
      // Nothing is left to delete.
    }
  }

  private static int modeOf(Path path) throws IOException {
    return (Integer) Files.getAttribute(path, "unix:mode");
  }
}
