package dev.gyre.loop.backend.nio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gyre.loop.backend.FileStat;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;

/** Fills a {@link FileStat} from the JDK's attributes. Those have no blocks, so they are 0. */
final class NioStats {
  private static final String UNIX =
      "unix:dev,mode,nlink,uid,gid,rdev,ino,ctime,size,lastAccessTime,lastModifiedTime,creationTime";
  static final boolean IS_UNIX =
      FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

  private NioStats() {}

  static FileStat read(Path path, LinkOption... options) throws IOException {
    Map<String, Object> all = Files.readAttributes(path, IS_UNIX ? UNIX : "dos:*", options);
    return new FileStat(
        number(all, "dev"),
        IS_UNIX ? (int) number(all, "mode") : typeOf(all) | permissionsOf(all),
        IS_UNIX ? number(all, "nlink") : 1,
        Integer.toUnsignedLong((int) number(all, "uid")),
        Integer.toUnsignedLong((int) number(all, "gid")),
        number(all, "rdev"),
        0,
        IS_UNIX ? number(all, "ino") : numberFor(path.toRealPath(options)),
        number(all, "size"),
        0,
        time(all, "lastAccessTime"),
        time(all, "lastModifiedTime"),
        time(all, IS_UNIX ? "ctime" : "lastModifiedTime"),
        time(all, "creationTime"));
  }

  /** The JDK does not tell a file's index on Windows, and programs tell files apart by it. */
  private static long numberFor(Path realPath) {
    UUID digest = UUID.nameUUIDFromBytes(realPath.toString().getBytes(UTF_8));
    // So that JavaScript's numbers hold it exactly.
    return digest.getLeastSignificantBits() & ((1L << 53) - 1);
  }

  /** As in libuv, the read-only attribute decides, and not the access lists. */
  private static int permissionsOf(Map<String, Object> all) {
    return Boolean.TRUE.equals(all.get("readonly")) ? 0444 : 0666;
  }

  private static int typeOf(Map<String, Object> all) {
    if (Boolean.TRUE.equals(all.get("isSymbolicLink"))) {
      return FileStat.SYMBOLIC_LINK;
    }
    return Boolean.TRUE.equals(all.get("isDirectory")) ? FileStat.DIRECTORY : FileStat.REGULAR;
  }

  private static long number(Map<String, Object> all, String name) {
    return all.get(name) instanceof Number number ? number.longValue() : 0;
  }

  private static Instant time(Map<String, Object> all, String name) {
    return ((FileTime) requireNonNull(all.get(name))).toInstant();
  }
}
