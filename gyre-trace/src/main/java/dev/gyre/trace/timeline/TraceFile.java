package dev.gyre.trace.timeline;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;

/** A file that is known to be writable, in the format that its extension names. */
public final class TraceFile {
  private final Path path;
  private final boolean isPage;

  /** Leaves the file as it is, or absent. */
  public TraceFile(Path path) {
    this.path = path;
    String name = path.toString().toLowerCase(Locale.ROOT);
    isPage = name.endsWith(".html");
    if (!isPage && !name.endsWith(".json")) {
      throw new IllegalArgumentException(
          "the trace file must end in .html or .json, and '" + path + "' does not");
    }
    try {
      boolean existed = Files.exists(path, LinkOption.NOFOLLOW_LINKS);
      Files.newOutputStream(path, CREATE, WRITE).close();
      if (!existed) {
        Files.delete(path);
      }
    } catch (IOException failure) {
      throw unwritable(failure);
    }
  }

  public void write(Contents contents) {
    try (Writer out = Files.newBufferedWriter(path)) {
      if (isPage) {
        Page.write(contents, out);
      } else {
        new ChromeTrace(contents, out).write();
      }
    } catch (IOException failure) {
      throw unwritable(failure);
    }
  }

  private UncheckedIOException unwritable(IOException failure) {
    String reason =
        switch (failure) {
          case NoSuchFileException _ -> "No such directory";
          case AccessDeniedException _ -> "Permission denied";
          case FileSystemException other -> other.getReason();
          default -> failure.getMessage();
        };
    return new UncheckedIOException("cannot write the trace to '" + path + "': " + reason, failure);
  }
}
