package dev.gyre.node.fs;

import dev.gyre.loop.ErrorCode;
import dev.gyre.node.errors.JsError;
import java.util.Map;

/** The failures that Node finds itself, and reports as a SystemError. */
final class Refusals {
  private Refusals() {}

  static JsError of(
      String code, String summary, String syscall, ErrorCode cause, String detail, String path) {
    String message = "%s: %s returned %s (%s) %s".formatted(summary, syscall, cause, detail, path);
    int errno = -cause.errno();
    Map<String, Object> info =
        Map.of(
            "code",
            cause.name(),
            "message",
            detail,
            "path",
            path,
            "syscall",
            syscall,
            "errno",
            errno);
    return JsError.error(code, message)
        .with("name", "SystemError")
        .with("info", info)
        .with("errno", errno)
        .with("syscall", syscall)
        .with("path", path);
  }
}
