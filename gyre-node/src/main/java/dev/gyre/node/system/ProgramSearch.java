package dev.gyre.node.system;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Finds a program as execvp would in the child: by the child's PATH and working directory. */
public final class ProgramSearch {
  private static final String DEFAULT_PATH = "/usr/bin:/bin";

  private ProgramSearch() {}

  /** Throws ENOENT, or EACCES if the only files of that name may not be run. */
  public static String find(String program, @Nullable String searchPath, Path directory) {
    if (program.contains("/")) {
      return program;
    }
    ErrorCode problem = ErrorCode.ENOENT;
    for (String folder :
        (searchPath == null ? DEFAULT_PATH : searchPath).split(File.pathSeparator, -1)) {
      Path candidate = directory.resolve(folder).resolve(program);
      if (Files.isRegularFile(candidate)) {
        if (Files.isExecutable(candidate)) {
          return candidate.toString();
        }
        problem = ErrorCode.EACCES;
      }
    }
    throw new SystemException(problem, "spawn");
  }
}
