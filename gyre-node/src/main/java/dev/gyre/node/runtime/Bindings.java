package dev.gyre.node.runtime;

import dev.gyre.node.clone.CloneBinding;
import dev.gyre.node.codec.BufferBinding;
import dev.gyre.node.crypto.CertificatesBinding;
import dev.gyre.node.crypto.CryptoBinding;
import dev.gyre.node.crypto.KeysBinding;
import dev.gyre.node.crypto.PrimesBinding;
import dev.gyre.node.decoder.UtilBinding;
import dev.gyre.node.diagnostics.InspectBinding;
import dev.gyre.node.diagnostics.PerformanceBinding;
import dev.gyre.node.diagnostics.ResourcesBinding;
import dev.gyre.node.dns.DnsBinding;
import dev.gyre.node.dns.ResolverBinding;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.NativeFunction;
import dev.gyre.node.engine.WebAssemblyApi;
import dev.gyre.node.env.DotEnv;
import dev.gyre.node.fs.FsBinding;
import dev.gyre.node.host.Builtins;
import dev.gyre.node.host.Host;
import dev.gyre.node.host.OptionalLibrary;
import dev.gyre.node.http.HttpBinding;
import dev.gyre.node.http.WebSocketBinding;
import dev.gyre.node.http2.Http2Binding;
import dev.gyre.node.net.AddressesBinding;
import dev.gyre.node.net.IpcBinding;
import dev.gyre.node.net.ListenersBinding;
import dev.gyre.node.net.NetBinding;
import dev.gyre.node.net.PipesBinding;
import dev.gyre.node.net.UdpBinding;
import dev.gyre.node.path.PathBinding;
import dev.gyre.node.resolver.EsmBinding;
import dev.gyre.node.resolver.Mappings;
import dev.gyre.node.resolver.ModuleOptions;
import dev.gyre.node.resolver.ModulesBinding;
import dev.gyre.node.scheduling.ContextBinding;
import dev.gyre.node.scheduling.TimersBinding;
import dev.gyre.node.sqlite.SqliteBinding;
import dev.gyre.node.system.ChildrenBinding;
import dev.gyre.node.system.ProcessBinding;
import dev.gyre.node.system.SimulationBinding;
import dev.gyre.node.system.SystemBinding;
import dev.gyre.node.system.TerminalBinding;
import dev.gyre.node.tls.TlsBinding;
import dev.gyre.node.url.UrlBinding;
import dev.gyre.node.vm.VmBinding;
import dev.gyre.node.web.WebBinding;
import dev.gyre.node.worker.AtomicsBinding;
import dev.gyre.node.worker.Lineage;
import dev.gyre.node.worker.PortsBinding;
import dev.gyre.node.worker.WorkersBinding;
import dev.gyre.node.zlib.ZlibBinding;

/** The table of bindings. Each is built on first use, so a program loads only what it needs. */
final class Bindings {
  private Bindings() {}

  /** The function behind {@code binding(name)}. */
  static NativeFunction loader(Host host, Lineage lineage, ModuleOptions modules) {
    return arguments -> create(arguments.string(0), host, lineage, modules);
  }

  private static Exports create(String name, Host host, Lineage lineage, ModuleOptions modules) {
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
      case "esm" -> EsmBinding.install(exports, host);
      case "fs" ->
          FsBinding.install(exports, host, modules.classPath(), lineage.family().descriptors());
      case "http" -> HttpBinding.install(exports, host);
      case "http2" -> Http2Binding.install(exports, host);
      case "inspect" -> InspectBinding.install(exports);
      case "modules" -> ModulesBinding.install(exports, host, modules);
      case "net" -> NetBinding.install(exports, host);
      case "ipc" -> IpcBinding.install(exports, host);
      case "listeners" -> ListenersBinding.install(exports, host);
      case "resolver" -> ResolverBinding.install(exports, host);
      case "udp" -> UdpBinding.install(exports, host);
      case "path" -> PathBinding.install(exports);
      case "performance" -> PerformanceBinding.install(exports, host);
      case "pipes" -> PipesBinding.install(exports, host);
      case "ports" -> PortsBinding.install(exports, host, lineage.family().directory());
      case "primes" -> PrimesBinding.install(exports, host);
      case "process" -> ProcessBinding.install(exports, host, lineage);
      case "resources" -> ResourcesBinding.install(exports, host);
      case "simulation" -> SimulationBinding.install(exports, host);
      case "source-maps" -> exports.function("decode", a -> Mappings.decode(a.string(0)));
      case "sqlite" -> installSqlite(exports, host);
      case "collector" -> exports.procedure("collect", _ -> System.gc());
      case "permissions" -> PermissionsBinding.install(exports, host);
      case "system" -> SystemBinding.install(exports, host);
      case "terminal" -> TerminalBinding.install(exports, host);
      case "timers" -> TimersBinding.install(exports, host);
      case "tls" -> TlsBinding.install(exports, host);
      case "url" -> UrlBinding.install(exports);
      case "util" -> UtilBinding.install(exports);
      case "vm" -> VmBinding.install(exports, host);
      case "webassembly" -> exports.value("namespace", WebAssemblyApi.start(host.realm));
      case "web" -> WebBinding.install(exports);
      case "websocket" -> WebSocketBinding.install(exports);
      case "workers" -> WorkersBinding.install(exports, host, lineage, modules);
      case "zlib" -> ZlibBinding.install(exports, host);
      default -> throw new IllegalArgumentException("No binding named " + name);
    }
    return exports;
  }

  private static void installSqlite(Exports exports, Host host) {
    OptionalLibrary.require("node:sqlite", "org/sqlite/JDBC.class", "org.xerial:sqlite-jdbc");
    SqliteBinding.install(exports, host);
  }
}
