package dev.gyre.node.dns;

import dev.gyre.loop.Promise;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.errors.JsError;
import dev.gyre.node.host.Host;
import dev.gyre.node.net.Addresses;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.xbill.DNS.Message;
import org.xbill.DNS.ResolverConfig;

/** The queries of dns.Resolver. Only this binding loads dnsjava. */
public final class ResolverBinding {
  private static final int DNS_PORT = 53;

  private final Host host;

  private ResolverBinding(Host host) {
    this.host = host;
  }

  public static void install(Exports exports, Host host) {
    ResolverBinding resolver = new ResolverBinding(host);
    exports.function("systemServers", _ -> resolver.systemServers());
    exports.function(
        "reverseName", a -> Records.reverseName(Addresses.ip(a.string(0), "getHostByAddr")));
    exports.function("namesInHostsFile", a -> resolver.namesInHostsFile(a.string(0)));
    exports.function("query", resolver::query);
    exports.procedure("cancel", a -> a.opaque(0, Query.class).cancel());
  }

  private List<String> namesInHostsFile(String ip) {
    host.permissions.checkNetwork(ip);
    return host.hosting.simulated() != null
        ? List.of()
        : HostsFile.SYSTEM.namesOf(Addresses.ip(ip, "getHostByAddr"));
  }

  /** Each as [ip, port]. A simulation must not depend on the machine that runs it. */
  private List<List<Object>> systemServers() {
    host.permissions.checkNetwork("the name servers");
    return host.hosting.simulated() != null
        ? List.of(List.of("127.0.0.1", DNS_PORT))
        : new ResolverConfig().servers().stream().map(Addresses::describe).toList();
  }

  /**
   * (hostname, type, the servers' ips and ports by turns, local IPv4, local IPv6, timeout, longest
   * timeout, tries, callback). Returns the query, unless the name is bad.
   */
  private Object query(Arguments a) {
    host.permissions.checkNetwork(a.string(0));
    List<String> words = a.strings(2);
    List<InetSocketAddress> servers = new ArrayList<>();
    for (int at = 0; at < words.size(); at += 2) {
      servers.add(Addresses.endpoint(words.get(at), Integer.parseInt(words.get(at + 1)), "query"));
    }
    var terms =
        new Query.Terms(
            servers,
            Addresses.ip(a.string(3), "query"),
            Addresses.ip(a.string(4), "query"),
            a.int64(5),
            a.int64(6),
            a.int32(7));
    try {
      Query query = new Query(host.loop, terms, Records.question(a.string(0), a.string(1)));
      reply(query, a);
      return new Opaque(query);
    } catch (QueryException badName) {
      host.reply(Promise.reject(host.loop, translate(badName)), a.value(8), _ -> null);
      return false;
    }
  }

  private void reply(Query query, Arguments a) {
    Runnable release = query::cancel;
    host.atClose(release);
    Promise<Message> answer = query.start().andFinally(() -> host.notAtClose(release));
    host.reply(
        answer
            .then(Records::answersOf)
            .recoverWith(reason -> Promise.reject(host.loop, translate(reason))),
        a.value(8),
        records -> records);
  }

  private static Throwable translate(Throwable reason) {
    String code = String.valueOf(reason.getMessage());
    return reason instanceof QueryException ? JsError.error(code, code) : reason;
  }
}
