package dev.gyre.sim.kernel;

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
  private static final long SLOWEST_LOOPBACK_NANOS = 50_000;

  final Timeline timeline;
  final Chance chance;

  private final Map<String, Machine> byName = new LinkedHashMap<>();
  private final Map<InetAddress, Machine> byAddress = new HashMap<>();
  private final Set<Set<Machine>> cuts = new HashSet<>();
  private final Set<Wire> stalled = new LinkedHashSet<>();
  private long leastLatency = 50_000;
  private long mostLatency = 1_000_000;
  private double datagramLoss;
  private double resets;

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

  public void setLatency(long leastNanos, long mostNanos) {
    leastLatency = leastNanos;
    mostLatency = mostNanos;
  }

  public void setDatagramLoss(double probability) {
    datagramLoss = probability;
  }

  public void setResets(double probability) {
    resets = probability;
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
    one.resetConnectionsTo(other);
    other.resetConnectionsTo(one);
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

  boolean isCut(Machine from, Machine to) {
    return !cuts.isEmpty() && from != to && cuts.contains(Set.of(from, to));
  }

  /** Loopback mostly delivers within the sender's call, but a kernel may put that off. */
  long latency(Machine from, Machine to) {
    if (from != to) {
      return chance.between(leastLatency, mostLatency);
    }
    return chance.oneIn(4) ? chance.between(0, SLOWEST_LOOPBACK_NANOS) : 0;
  }

  boolean losesDatagram(Machine from, Machine to) {
    return from != to && (isCut(from, to) || chance.happens(datagramLoss));
  }

  boolean resetsConnection(Machine from, Machine to) {
    return from != to && chance.happens(resets);
  }

  void stalled(Wire wire) {
    stalled.add(wire);
  }

  private void resumeWires() {
    List<Wire> waiting = List.copyOf(stalled);
    stalled.clear();
    waiting.forEach(Wire::resume);
  }
}
