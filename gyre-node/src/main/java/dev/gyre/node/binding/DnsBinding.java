package dev.gyre.node.binding;

import dev.gyre.node.engine.Exports;

final class DnsBinding {
  private DnsBinding() {}

  static void install(Exports exports, Host host) {
    throw new UnsupportedOperationException("The Dns binding is not implemented");
  }
}
