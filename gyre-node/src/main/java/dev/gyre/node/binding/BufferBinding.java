package dev.gyre.node.binding;

import dev.gyre.node.engine.Exports;

final class BufferBinding {
  private BufferBinding() {}

  static void install(Exports exports, Host host) {
    throw new UnsupportedOperationException("The Buffer binding is not implemented");
  }
}
