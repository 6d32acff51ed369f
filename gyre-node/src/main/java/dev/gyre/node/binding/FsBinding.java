package dev.gyre.node.binding;

import dev.gyre.node.engine.Exports;

final class FsBinding {
  private FsBinding() {}

  static void install(Exports exports, Host host) {
    throw new UnsupportedOperationException("The Fs binding is not implemented");
  }
}
