package dev.gyre.node.binding;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.internal.OpenFile;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The descriptors that a program may name: the standard three and those it opened. The process's
 * others belong to the JVM, the loop or another program.
 *
 * <p>A number is looked up when the program makes its call, so that the call cannot reach a file
 * opened while it waited for the pool. EBADF comes later, when the call runs.
 */
final class FsDescriptors {
  private static final int STANDARD_STREAMS = 3;

  private final Map<Integer, OpenFile> files = new ConcurrentHashMap<>();

  FsDescriptors(FileCalls calls) {
    for (int fd = 0; fd < STANDARD_STREAMS; fd++) {
      files.put(fd, OpenFile.borrow(calls, fd));
    }
  }

  int add(OpenFile file) {
    files.put(file.fd(), file);
    return file.fd();
  }

  Supplier<OpenFile> find(int fd, String syscall) {
    return orBadDescriptor(files.get(fd), syscall);
  }

  Supplier<OpenFile> remove(int fd) {
    return orBadDescriptor(files.remove(fd), "close");
  }

  private static Supplier<OpenFile> orBadDescriptor(@Nullable OpenFile file, String syscall) {
    return () -> {
      if (file == null) {
        throw new SystemException(ErrorCode.EBADF, syscall);
      }
      return file;
    };
  }
}
