package dev.gyre.node.host;

import dev.gyre.loop.SystemException;
import dev.gyre.node.access.AccessDeniedException;
import dev.gyre.node.access.Hosting;
import dev.gyre.node.access.Simulated;
import dev.gyre.node.errors.JsError;

/** How Java's exceptions appear to JavaScript. */
public final class JsErrors {
  private JsErrors() {}

  public static JsError translate(Throwable failure, Hosting hosting) {
    Simulated simulated = hosting.simulated();
    return simulated != null
            && failure instanceof RuntimeException thrown
            && simulated.isRefusal(thrown)
        ? JsError.error("ERR_GYRE_NOT_SIMULATED", String.valueOf(failure.getMessage()))
        : translate(failure);
  }

  public static JsError translate(Throwable failure) {
    return switch (failure) {
      case JsError error -> error;
      case SystemException error ->
          new JsError(JsError.Type.ERROR, error.getMessage())
              .with("errno", error.code().errno())
              .with("code", error.code().name())
              .with("syscall", error.syscall())
              .with("path", error.path().orElse(null))
              .with("dest", error.destination().orElse(null));
      case AccessDeniedException denied ->
          JsError.error("ERR_ACCESS_DENIED", String.valueOf(denied.getMessage()))
              .with("permission", denied.permission())
              .with("resource", denied.resource());
      default -> JsError.error("ERR_INTERNAL_ASSERTION", "This is a bug in Gyre: " + failure);
    };
  }
}
