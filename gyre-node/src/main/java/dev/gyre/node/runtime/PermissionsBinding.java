package dev.gyre.node.runtime;

import dev.gyre.node.engine.Exports;
import dev.gyre.node.host.Host;

/** Lets a program ask what it may reach. */
final class PermissionsBinding {
  private PermissionsBinding() {}

  static void install(Exports exports, Host host) {
    exports.function("mayRead", a -> host.permissions.mayRead(a.string(0)));
    exports.function("mayWrite", a -> host.permissions.mayWrite(a.string(0)));
  }
}
