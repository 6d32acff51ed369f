package dev.gyre.node.binding;

import dev.gyre.node.engine.Exports;

final class NetBinding {
  private NetBinding() {}

  static void install(Exports exports, Host host) {
    throw new UnsupportedOperationException("The Net binding is not implemented");
  }
}
