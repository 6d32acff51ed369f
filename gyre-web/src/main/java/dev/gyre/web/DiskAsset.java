package dev.gyre.web;

import dev.gyre.http.Body;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.fs.AsyncFiles;
import dev.gyre.loop.fs.FileStatus;
import dev.gyre.loop.fs.FileType;
import dev.gyre.loop.fs.SyncFile;
import dev.gyre.loop.fs.SyncFiles;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** A static file in a folder. */
record DiskAsset(FileStatus status, SyncFile file, AsyncFiles files) implements Asset {
  private static final Set<ErrorCode> ABSENT =
      Set.of(
          ErrorCode.ENOENT,
          ErrorCode.ENOTDIR,
          ErrorCode.ENAMETOOLONG,
          ErrorCode.ELOOP,
          ErrorCode.EINVAL);

  /** It blocks. A link counts only if it leads to something inside the folder. */
  static Found find(AsyncFiles files, Path folder, List<String> names) {
    SyncFiles sync = files.sync();
    try {
      Path real = sync.realpath(folder.resolve(String.join("/", names)));
      if (!real.startsWith(folder) && !real.startsWith(sync.realpath(folder))) {
        return Other.NOTHING;
      }
      // First, since opening a pipe would wait for its writer.
      FileType type = sync.lstat(real).type();
      if (type != FileType.REGULAR) {
        return type == FileType.DIRECTORY ? Other.FOLDER : Other.NOTHING;
      }
      SyncFile file = sync.open(real, LinkOption.NOFOLLOW_LINKS);
      try {
        return new DiskAsset(file.stat(), file, files);
      } catch (SystemException failure) {
        file.close();
        throw failure;
      }
    } catch (InvalidPathException noSuchName) {
      return Other.NOTHING;
    } catch (SystemException failure) {
      if (ABSENT.contains(failure.code())) {
        return Other.NOTHING;
      }
      throw failure;
    }
  }

  @Override
  public long size() {
    return status.size();
  }

  @Override
  public Optional<Instant> modified() {
    return Optional.of(status.modified());
  }

  /** Also by its last change, since builds give each version of a file one time of modification. */
  @Override
  public String version() {
    return Long.toHexString(size())
        + "-"
        + inHex(status.modified())
        + "-"
        + inHex(status.changed());
  }

  @Override
  public Body part(long position, long length) {
    return Body.file(files.adopt(file), position, length);
  }

  @Override
  public void discard() {
    var _ = files.adopt(file).close();
  }

  private static String inHex(Instant time) {
    return Long.toHexString(TimeUnit.SECONDS.toNanos(time.getEpochSecond()) + time.getNano());
  }
}
