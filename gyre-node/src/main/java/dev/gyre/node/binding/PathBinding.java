package dev.gyre.node.binding;

import dev.gyre.node.engine.Exports;

final class PathBinding {
  private PathBinding() {}

  static void install(Exports exports, Host host) {
    throw new UnsupportedOperationException("The Path binding is not implemented");
  }
}
