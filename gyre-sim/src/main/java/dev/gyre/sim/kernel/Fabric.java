package dev.gyre.sim.kernel;

import dev.gyre.sim.choice.Chance;
import dev.gyre.sim.choice.Choice;
import dev.gyre.sim.choice.Span;
import java.net.InetAddress;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The machines, and the links between them with their faults. */
public final class Fabric {
  private static final int MAX_MACHINES = 65_534;

  /** In place of a server's port. */
  public static final int EVERY_PORT = -1;

  public final Conditions betweenMachines = new Conditions(Span.roughly(50_000, 1_000_000));

  final Timeline timeline;
  final Chance chance;

  private final Map<String, Machine> byName = new LinkedHashMap<>();
  private final Map<InetAddress, Machine> byAddress = new HashMap<>();
  private final Set<Set<Machine>> cuts = new HashSet<>();
  private final Set<Wire> stalled = new LinkedHashSet<>();
  private long wires;

  public Fabric(Timeline timeline, Chance chance) {
    this.timeline = timeline;
    this.chance = chance;
  }

  public Machine add(String name) {
    int number = byName.size() + 1;
    if (number > MAX_MACHINES) {
      throw new IllegalStateException("A simulation holds at most " + MAX_MACHINES + " hosts");
    }
    InetAddress address = InetAddress.ofLiteral("10.0." + (number >> 8) + "." + (number & 0xFF));
    Machine machine = new Machine(name, address);
    byName.put(name, machine);
    byAddress.put(address, machine);
    return machine;
  }

  public void cut(Machine one, Machine other) {
    cuts.add(Set.of(one, other));
  }

  public void mend(Machine one, Machine other) {
    cuts.remove(Set.of(one, other));
    resumeWires();
  }

  public void mendAll() {
    cuts.clear();
    resumeWires();
  }

  /** Resets both ends of every connection between the two. */
  public void reset(Machine one, Machine other) {
    one.resetConnectionsTo(other, EVERY_PORT);
    other.resetConnectionsTo(one, EVERY_PORT);
  }

  public void cutLoopback(Machine machine, int port) {
    machine.cutPorts.add(port);
  }

  public void mendLoopback(Machine machine, int port) {
    machine.cutPorts.removeIf(cut -> port == EVERY_PORT || cut == port);
    resumeWires();
  }

  public void resetLoopback(Machine machine, int port) {
    machine.resetConnectionsTo(machine, port);
  }

  Collection<Machine> machines() {
    return byName.values();
  }

  @Nullable Machine named(String name) {
    return byName.get(name);
  }

  /** Where {@code address} leads, seen from {@code origin}. */
  @Nullable Machine route(Machine origin, InetAddress address) {
    return origin.owns(address) ? origin : byAddress.get(address);
  }

  /** {@code port} is the server's. */
  boolean isCut(Machine from, Machine to, int port) {
    return from == to
        ? from.cutPorts.contains(port) || from.cutPorts.contains(EVERY_PORT)
        : !cuts.isEmpty() && cuts.contains(Set.of(from, to));
  }

  Span latency(Machine from, Machine to) {
    return conditions(from, to).latency;
  }

  Chance.Topic newWire() {
    return chance.unsharedTopic(Choice.PACKET, "tcp", wires++);
  }

  boolean losesDatagram(Machine from, Machine to, int port) {
    return isCut(from, to, port)
        || chance
            .topic(Choice.FAULT, "udp")
            .happens("a datagram is lost", conditions(from, to).datagramLoss);
  }

  boolean resetsConnection(Machine from, Machine to) {
    double odds = conditions(from, to).resets;
    return odds > 0
        && chance.topic(Choice.FAULT, "tcp").happens("a connection is reset at a write", odds);
  }

  void stalled(Wire wire) {
    stalled.add(wire);
  }

  private Conditions conditions(Machine from, Machine to) {
    return from == to ? from.loopback : betweenMachines;
  }

  private void resumeWires() {
    List<Wire> waiting = List.copyOf(stalled);
    stalled.clear();
    waiting.forEach(Wire::resume);
  }
}
