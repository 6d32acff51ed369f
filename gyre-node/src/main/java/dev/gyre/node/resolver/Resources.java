package dev.gyre.node.resolver;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A host's class path. Names have slashes, and none at either end. */
public interface Resources {
  boolean isFile(String name);

  boolean isFolder(String name);

  /** Null if there is no such file. */
  byte @Nullable [] read(String name) throws IOException;

  /** The names in a folder, from the first place that has that folder. */
  List<String> list(String folder) throws IOException;
}
