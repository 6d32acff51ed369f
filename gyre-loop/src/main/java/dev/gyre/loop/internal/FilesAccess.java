package dev.gyre.loop.internal;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.fs.AsyncFiles;

/** How a loop makes its {@link AsyncFiles} without a public constructor. */
public interface FilesAccess {
  Hidden<FilesAccess> INSTANCE = new Hidden<>(AsyncFiles.class);

  AsyncFiles create(EventLoop loop);
}
