package dev.gyre.node.binding;

import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.NativeFunction;
import dev.gyre.node.env.DotEnv;

/** The table of bindings. Each is built on first use, so a program loads only what it needs. */
public final class Bindings {
  private Bindings() {}

  /** The function behind {@code binding(name)}. */
  public static NativeFunction loader(Host host) {
    return arguments -> create(arguments.string(0), host);
  }

  private static Exports create(String name, Host host) {
    Exports exports = new Exports();
    switch (name) {
      case "atomics" -> AtomicsBinding.install(exports, host);
      case "addresses" -> AddressesBinding.install(exports);
      case "buffer" -> BufferBinding.install(exports);
      case "builtins" -> Builtins.install(exports, host);
      case "certificates" -> CertificatesBinding.install(exports);
      case "children" -> ChildrenBinding.install(exports, host);
      case "clone" -> CloneBinding.install(exports);
      case "context" -> ContextBinding.install(exports, host);
      case "crypto" -> CryptoBinding.install(exports, host);
      case "keys" -> KeysBinding.install(exports, host);
      case "dns" -> DnsBinding.install(exports, host);
      case "env" -> exports.function("parse", a -> DotEnv.parse(a.string(0)));
      case "esm" -> EsmBinding.install(exports);
      case "fs" -> FsBinding.install(exports, host);
      case "http" -> HttpBinding.install(exports, host);
      case "inspect" -> InspectBinding.install(exports);
      case "modules" -> ModulesBinding.install(exports, host);
      case "net" -> NetBinding.install(exports, host);
      case "ipc" -> IpcBinding.install(exports, host);
      case "listeners" -> ListenersBinding.install(exports, host);
      case "resolver" -> ResolverBinding.install(exports, host);
      case "udp" -> UdpBinding.install(exports, host);
      case "path" -> PathBinding.install(exports);
      case "performance" -> PerformanceBinding.install(exports, host);
      case "pipes" -> PipesBinding.install(exports, host);
      case "ports" -> PortsBinding.install(exports, host);
      case "process" -> ProcessBinding.install(exports, host);
      case "resources" -> ResourcesBinding.install(exports, host);
      case "system" -> SystemBinding.install(exports, host);
      case "terminal" -> TerminalBinding.install(exports, host);
      case "timers" -> TimersBinding.install(exports, host);
      case "tls" -> TlsBinding.install(exports, host);
      case "url" -> UrlBinding.install(exports);
      case "util" -> UtilBinding.install(exports);
      case "vm" -> VmBinding.install(exports, host);
      case "web" -> WebBinding.install(exports);
      case "websocket" -> WebSocketBinding.install(exports);
      case "workers" -> WorkersBinding.install(exports, host);
      case "zlib" -> ZlibBinding.install(exports, host);
      default -> throw new IllegalArgumentException("No binding named " + name);
    }
    return exports;
  }
}
