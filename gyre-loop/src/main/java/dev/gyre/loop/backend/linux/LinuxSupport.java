package dev.gyre.loop.backend.linux;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.lang.foreign.MemorySegment;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Whether this JVM can use the epoll back end. It loads none of that back end's classes. */
public final class LinuxSupport {
  public static final boolean X86_64 =
      Set.of("amd64", "x86_64").contains(System.getProperty("os.arch"));

  private LinuxSupport() {}

  public static boolean isAvailable() {
    return obstacle() == null;
  }

  /** Throws ENOTSUP, with the obstacle as its cause, unless the back end is available. */
  public static void require() {
    RuntimeException obstacle = obstacle();
    if (obstacle != null) {
      SystemException error = new SystemException(ErrorCode.ENOTSUP, "epoll_create1");
      error.initCause(obstacle);
      throw error;
    }
  }

  @SuppressWarnings("restricted")
  private static @Nullable RuntimeException obstacle() {
    boolean knownLayouts = X86_64 || "aarch64".equals(System.getProperty("os.arch"));
    if (!"Linux".equals(System.getProperty("os.name")) || !knownLayouts) {
      return new UnsupportedOperationException("epoll needs Linux on x86-64 or aarch64");
    }
    try {
      // The JDK has no query for whether native access would be allowed, only the attempt.
      var _ = MemorySegment.NULL.reinterpret(0);
      return null;
    } catch (IllegalCallerException denied) {
      return denied;
    }
  }
}
