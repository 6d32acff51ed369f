package dev.gyre.node.binding;

import dev.gyre.node.engine.Exports;

final class UtilBinding {
  private UtilBinding() {}

  static void install(Exports exports, Host host) {
    throw new UnsupportedOperationException("The Util binding is not implemented");
  }
}
