package dev.gyre.node.runtime;

import dev.gyre.node.access.Hosting;
import dev.gyre.node.resolver.ModuleOptions;
import dev.gyre.node.worker.WorkerStart;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;

/**
 * What a program starts with. None of it is taken from the JVM, so programs can run side by side.
 *
 * @param entry what to run
 * @param arguments what follows the script in {@code process.argv}
 * @param execPath the command that would run another program, for {@code process.execPath}
 * @param execArgv the options given to that command
 * @param cwd the absolute working directory
 */
public record Launch(
    Entry entry,
    List<String> arguments,
    String execPath,
    List<String> execArgv,
    Map<String, String> env,
    String cwd,
    OutputStream stdout,
    OutputStream stderr,
    ModuleOptions modules,
    Hosting hosting) {

  /** With the whole process to itself, and modules from the disk alone. */
  public Launch(
      Entry entry,
      List<String> arguments,
      String execPath,
      List<String> execArgv,
      Map<String, String> env,
      String cwd,
      OutputStream stdout,
      OutputStream stderr) {
    this(
        entry,
        arguments,
        execPath,
        execArgv,
        env,
        cwd,
        stdout,
        stderr,
        ModuleOptions.DEFAULT,
        Hosting.WHOLE_PROCESS);
  }

  public Launch with(Hosting other) {
    return new Launch(
        entry, arguments, execPath, execArgv, env, cwd, stdout, stderr, modules, other);
  }

  public Launch writingTo(OutputStream out, OutputStream err) {
    return new Launch(entry, arguments, execPath, execArgv, env, cwd, out, err, modules, hosting);
  }

  /** A worker has this program's limits, modules and descriptors 1 and 2, but not its input. */
  Launch forWorker(WorkerStart start) {
    return new Launch(
        entry,
        start.arguments(),
        execPath,
        start.execArgv(),
        start.env(),
        cwd,
        stdout,
        stderr,
        new ModuleOptions(modules.packageRoots(), modules.classPath(), start.flags()),
        new Hosting(
            hosting.permissions(),
            hosting.ownsProcess(),
            InputStream.nullInputStream(),
            hosting.simulated()));
  }

  /** The main program. */
  public sealed interface Entry {}

  /** A module, found as {@code require} would find it from the working directory. */
  public record Script(String path) implements Entry {}

  /** A program of Gyre's own that runs others: {@code run}, {@code test} or {@code watch}. */
  public record Tool(String name) implements Entry {}

  /** What the user types, line by line. */
  public record Repl() implements Entry {}

  /** Source text that standard input holds. */
  public record Stdin(boolean print) implements Entry {}

  /** Source text, as for {@code -e}; or with {@code print}, as for {@code -p}. */
  public record Source(String text, boolean print) implements Entry {}
}
