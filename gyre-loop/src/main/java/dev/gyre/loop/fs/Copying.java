package dev.gyre.loop.fs;

import static dev.gyre.loop.backend.FileCalls.CURRENT_POSITION;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.OpenFlags;
import dev.gyre.loop.fs.open.OpenFile;
import dev.gyre.loop.fs.open.WholeFile;
import java.nio.ByteBuffer;
import java.nio.file.CopyOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Copies bytes between files, inside the kernel as far as that goes. */
final class Copying {
  private static final int KERNEL_STEP = 1 << 30;
  private static final int BUFFER_SIZE = 64 * 1024;

  private Copying() {}

  /** As {@link SyncFiles#copyFile}. */
  static void file(Opener opener, Path from, Path to, CopyOption... options) {
    int flags = OpenFlags.WRONLY | OpenFlags.CREAT | (replaces(options) ? 0 : OpenFlags.EXCL);
    try (SyncFile source = opener.file(from, OpenFlags.RDONLY, 0)) {
      FileStatus original = source.stat();
      if (original.type() != FileType.REGULAR) {
        boolean directory = original.type() == FileType.DIRECTORY;
        throw new SystemException(directory ? ErrorCode.EISDIR : ErrorCode.EINVAL, "copyfile");
      }
      // Without set-user-id and the like: the copy can have another owner.
      int permissions = original.permissions() & 0777;
      // Not emptied by opening, since it may be the source under another name.
      try (SyncFile target = opener.file(to, flags, permissions)) {
        overwrite(source, original, target, permissions);
      }
    }
  }

  private static void overwrite(
      SyncFile source, FileStatus original, SyncFile target, int permissions) {
    FileStatus existing = target.stat();
    if (existing.type() != FileType.REGULAR) {
      source.transferTo(target, 0, Long.MAX_VALUE);
    } else if (!existing.isSameFile(original)) {
      if (existing.permissions() != permissions) {
        target.chmod(permissions);
      }
      // Windows tells no device, nor that two names are of one file. So this may yet be the source,
      // which survives being written over itself.
      if (existing.device() != 0) {
        target.truncate(0);
      }
      target.truncate(source.transferTo(target, 0, Long.MAX_VALUE));
    }
  }

  /** As {@link SyncFile#transferTo}. */
  static long range(FileCalls calls, OpenFile from, OpenFile to, long position, long count) {
    long done = 0;
    while (done < count) {
      long step =
          calls.transfer(from.fd(), position + done, Math.min(count - done, KERNEL_STEP), to.fd());
      if (step == 0) {
        return done + throughBuffer(from, to, position + done, count - done);
      }
      done += step;
    }
    return done;
  }

  private static long throughBuffer(OpenFile from, OpenFile to, long position, long count) {
    ByteBuffer buffer = ByteBuffer.allocate(BUFFER_SIZE);
    long done = 0;
    while (done < count) {
      int step =
          from.read(
              buffer.clear().limit((int) Math.min(count - done, BUFFER_SIZE)), position + done);
      if (step == 0) {
        break;
      }
      WholeFile.write(to, buffer.flip(), CURRENT_POSITION);
      done += step;
    }
    return done;
  }

  private static boolean replaces(CopyOption... options) {
    for (CopyOption option : options) {
      if (option != StandardCopyOption.REPLACE_EXISTING) {
        throw new IllegalArgumentException("Unsupported copy option " + option);
      }
    }
    return options.length > 0;
  }
}
