package dev.gyre.http;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.worker.LoopGroup;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** One server on each loop of a group, behind the group's shared port. */
final class GroupServers {
  private GroupServers() {}

  static InetSocketAddress listen(
      LoopGroup group, InetSocketAddress address, Function<EventLoop, HttpServer> create) {
    Map<EventLoop, HttpServer> servers = new ConcurrentHashMap<>();
    group.onEachLoop(loop -> servers.put(loop, create.apply(loop)));
    group.onDrain(loop -> requireNonNull(servers.get(loop)).shutdown());
    return group.listen(
        address, socket -> requireNonNull(servers.get(socket.loop())).serve(socket));
  }
}
