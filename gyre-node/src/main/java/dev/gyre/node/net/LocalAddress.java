package dev.gyre.node.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.AbstractAddress;
import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.backend.OpenFlags;
import dev.gyre.node.access.Permissions;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Path;

/** The address of a Unix socket that a program names, which is valid until {@code release}. */
public record LocalAddress(SocketAddress address, Runnable release) {
  private static final int MAX_PATH_BYTES = 107;

  /** Connecting takes the right to write the socket's file, as it does in the kernel. */
  public static LocalAddress of(
      String name, String cwd, Backend backend, Permissions permissions, String syscall) {
    permissions.checkNetwork(name);
    boolean linux = backend.reachesLibc();
    if (name.startsWith("\0")) {
      backend.requireReal("abstract sockets");
      if (!linux) {
        throw new SystemException(ErrorCode.ENOTSUP, syscall);
      }
      return new LocalAddress(new AbstractAddress(name.substring(1)), () -> {});
    }
    if (name.indexOf('\0') >= 0 || isTooLong(name)) {
      throw new SystemException(ErrorCode.EINVAL, syscall);
    }
    String path = Path.of(cwd).resolve(name).toString();
    permissions.checkWrite(path);
    if (!linux || !isTooLong(path)) {
      return new LocalAddress(UnixDomainSocketAddress.of(path), () -> {});
    }
    // The program's working directory is not the JVM's, so this is how a name stays relative.
    Path file = Path.of(path);
    int folder = backend.files().open(String.valueOf(file.getParent()), OpenFlags.RDONLY, 0);
    return new LocalAddress(
        UnixDomainSocketAddress.of("/dev/fd/" + folder + "/" + file.getFileName()),
        () -> backend.files().close(folder));
  }

  private static boolean isTooLong(String path) {
    return path.getBytes(UTF_8).length > MAX_PATH_BYTES;
  }
}
