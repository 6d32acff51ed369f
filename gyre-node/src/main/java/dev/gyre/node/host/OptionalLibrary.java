package dev.gyre.node.host;

import dev.gyre.node.errors.JsError;

/** A heavy library that a host has only if it names it among its own dependencies. */
public final class OptionalLibrary {
  private OptionalLibrary() {}

  /** Throws an error that names the artifact, unless its resource is there. */
  public static void require(String feature, String resource, String artifact) {
    if (OptionalLibrary.class.getClassLoader().getResource(resource) == null) {
      throw JsError.error(
          "ERR_GYRE_UNSUPPORTED",
          feature + " needs " + artifact + " among the host's dependencies");
    }
  }
}
