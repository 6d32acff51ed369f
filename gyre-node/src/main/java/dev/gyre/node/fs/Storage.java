package dev.gyre.node.fs;

import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.fs.SyncFiles;
import dev.gyre.loop.fs.open.OpenFiles;
import dev.gyre.node.access.Permissions;
import dev.gyre.node.resolver.ClassPathFiles;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the file calls of one program share, whatever its working directory. */
public final class Storage {
  final FileCalls calls;
  final SyncFiles loopFiles;
  final PathGuard guard;
  final OpenFiles open;
  final @Nullable ClassPathMount classPath;

  public Storage(
      FileCalls calls,
      SyncFiles loopFiles,
      Permissions permissions,
      @Nullable ClassPathFiles classPath) {
    this.calls = calls;
    this.loopFiles = loopFiles;
    this.classPath = classPath == null ? null : new ClassPathMount(classPath);
    guard = new PathGuard(permissions);
    open = new OpenFiles(calls);
  }

  public ProgramFiles from(Supplier<String> cwd) {
    return new ProgramFiles(this, cwd);
  }

  /** Closes every file and directory, now and from now on. */
  public void close() {
    open.closeAll();
  }
}
