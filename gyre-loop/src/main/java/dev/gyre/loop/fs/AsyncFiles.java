package dev.gyre.loop.fs;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.WorkKind;
import dev.gyre.loop.internal.OpenFiles;
import dev.gyre.loop.internal.Services;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Files, on the loop's thread pool.
 *
 * {@snippet :
 * loop.files().readString(Path.of("index.html")).thenAccept(System.out::println);
 * }
 *
 * <p>Each call holds one pool thread while it runs, and calls run side by side, in no fixed order.
 * Every failure, a bad argument too, is a rejection. {@link Promise#cancel} withdraws a call that
 * has not begun. Leave an array alone until its promise settles.
 */
public final class AsyncFiles {
  private final EventLoop loop;
  private final Services services;
  private final SyncFiles sync;

  /** For {@link EventLoop#files} alone. */
  @SuppressWarnings("exports") // A type that users cannot name keeps this out of the API.
  public AsyncFiles(EventLoop loop, Services services) {
    this.loop = loop;
    this.services = services;
    FileCalls calls = services.backend().files();
    OpenFiles openFiles = new OpenFiles(calls);
    services.own(openFiles::closeAll);
    sync = new SyncFiles(calls, openFiles);
  }

  /** The same calls, blocking. */
  public SyncFiles sync() {
    return sync;
  }

  /** See {@link SyncFiles#open}. */
  public Promise<AsyncFile> open(Path path, OpenOption... options) {
    OpenOption[] given = options.clone();
    return call(() -> new AsyncFile(loop, sync.open(path, given)));
  }

  /** Describes a file, or what a symbolic link leads to. */
  public Promise<FileStatus> stat(Path path) {
    return call(() -> sync.stat(path));
  }

  /** Describes a file, or a symbolic link itself. */
  public Promise<FileStatus> lstat(Path path) {
    return call(() -> sync.lstat(path));
  }

  /** Reads a file or pipe to its end. More than 1 GiB fails with EFBIG. */
  public Promise<byte[]> readBytes(Path path) {
    return call(() -> sync.readBytes(path));
  }

  /** As {@link #readBytes(Path)}, with another limit. */
  public Promise<byte[]> readBytes(Path path, int maxBytes) {
    return call(() -> sync.readBytes(path, maxBytes));
  }

  /** As {@link #readBytes(Path)}, decoded as UTF-8. What is malformed becomes U+FFFD. */
  public Promise<String> readString(Path path) {
    return call(() -> sync.readString(path));
  }

  /** Replaces the contents of a file, which is created if need be. */
  public Promise<@Nullable Void> writeBytes(Path path, byte[] bytes) {
    return run(() -> sync.writeBytes(path, bytes));
  }

  /** As {@link #writeBytes}, in UTF-8. */
  public Promise<@Nullable Void> writeString(Path path, String text) {
    return run(() -> sync.writeString(path, text));
  }

  /** Adds to the end of a file, which is created if need be. */
  public Promise<@Nullable Void> appendBytes(Path path, byte[] bytes) {
    return run(() -> sync.appendBytes(path, bytes));
  }

  /** As {@link #appendBytes}, in UTF-8. */
  public Promise<@Nullable Void> appendString(Path path, String text) {
    return run(() -> sync.appendString(path, text));
  }

  private <T> Promise<T> call(Callable<T> call) {
    return services.onPool(WorkKind.FILE, call);
  }

  private Promise<@Nullable Void> run(Runnable action) {
    return services.<@Nullable Void>onPool(
        WorkKind.FILE,
        () -> {
          action.run();
          return null;
        });
  }
}
