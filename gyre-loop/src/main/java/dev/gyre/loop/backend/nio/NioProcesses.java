package dev.gyre.loop.backend.nio;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.Launch;
import dev.gyre.loop.backend.ProcessChannel;
import dev.gyre.loop.backend.Processes;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Starts programs with {@link ProcessBuilder}. */
final class NioProcesses implements Processes {
  /** The JDK gives errno only in its text, as "error=2," or "error: 2 (". */
  private static final Pattern ERRNO = Pattern.compile("error(?:=|: )(\\d{1,4})\\b");

  private final NioBackend backend;

  NioProcesses(NioBackend backend) {
    this.backend = backend;
  }

  @Override
  public ProcessChannel spawn(Launch launch) {
    if (launch.detached()) {
      throw new SystemException(ErrorCode.ENOTSUP, "setsid");
    }
    if (launch.alias() != null) {
      throw new SystemException(ErrorCode.ENOTSUP, "execve");
    }
    if (launch.streams().size() > 3) {
      throw new SystemException(ErrorCode.ENOTSUP, "dup2");
    }
    ProcessBuilder builder =
        new ProcessBuilder(launch.command())
            .directory(launch.directory() == null ? null : launch.directory().toFile())
            .redirectInput(
                redirect(launch.streams().get(0), Redirect.from(Redirect.DISCARD.file())))
            .redirectOutput(redirect(launch.streams().get(1), Redirect.DISCARD))
            .redirectError(redirect(launch.streams().get(2), Redirect.DISCARD));
    Map<String, String> environment = builder.environment();
    if (!launch.inheritsEnvironment()) {
      environment.clear();
    }
    launch
        .variables()
        .forEach((name, value) -> environment.compute(name, (_, _) -> value.orElse(null)));
    try {
      return new NioProcess(backend, builder.start(), launch.streams());
    } catch (IOException failure) {
      throw translate(failure);
    }
  }

  private static Redirect redirect(Launch.Wiring wiring, Redirect nowhere) {
    return switch (wiring) {
      case Launch.Route.PIPE -> Redirect.PIPE;
      case Launch.Route.INHERIT -> Redirect.INHERIT;
      case Launch.Route.IGNORE -> nowhere;
      case Launch.Shared _ -> throw new SystemException(ErrorCode.ENOTSUP, "dup2");
    };
  }

  private static SystemException translate(IOException failure) {
    // The outer message quotes the program's name, which can read like any error.
    IOException reason = failure.getCause() instanceof IOException cause ? cause : failure;
    Matcher errno = ERRNO.matcher(String.valueOf(reason.getMessage()));
    if (!errno.find()) {
      return NioErrors.translate(reason, "spawn");
    }
    var error = new SystemException(ErrorCode.ofErrno(-Integer.parseInt(errno.group(1))), "spawn");
    error.initCause(failure);
    return error;
  }
}
