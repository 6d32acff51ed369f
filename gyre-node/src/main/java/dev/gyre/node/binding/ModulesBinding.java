package dev.gyre.node.binding;

import dev.gyre.node.engine.Exports;

final class ModulesBinding {
  private ModulesBinding() {}

  static void install(Exports exports, Host host) {
    throw new UnsupportedOperationException("The Modules binding is not implemented");
  }
}
