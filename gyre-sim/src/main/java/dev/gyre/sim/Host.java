package dev.gyre.sim;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.door.Simulator;
import dev.gyre.sim.choice.Journal;
import dev.gyre.sim.choice.Span;
import dev.gyre.sim.disk.SharedDisk;
import dev.gyre.sim.kernel.Fabric;
import dev.gyre.sim.kernel.Machine;
import java.net.InetAddress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A simulated machine, with a name, an address and a loopback interface of its own. */
public final class Host {
  final Machine machine;
  final Fabric fabric;
  final SharedDisk files;

  /** A guest's threads have a loop each, and share their descriptors. */
  final FaultyFiles.Descriptors openFiles = new FaultyFiles.Descriptors();

  Span workTime = Span.roughly(4_000, 4_000_000);

  private final String name;
  private final Journal journal;
  private final Disk disk;
  private final Simulator simulator;
  private @Nullable EventLoop loop;

  Host(String name, Scheduler scheduler, Fabric fabric, SharedDisk files) {
    this.files = files;
    journal = scheduler.chance.journal;
    this.name = name;
    this.fabric = fabric;
    machine = fabric.add(name);
    disk = new Disk(scheduler.chance);
    simulator = new LoopFactory(this, scheduler);
  }

  public String name() {
    return name;
  }

  /** Its IPv4 address. Hosts count from 10.0.0.1, in the order they were added. */
  public InetAddress address() {
    return machine.address();
  }

  /** Its loop. Once that is closed, the next call starts another, as a restart of the program. */
  public EventLoop loop() {
    if (loop == null || LoopDoor.forHandles(loop).isClosing()) {
      // A size of its own, so that the environment cannot change the run.
      loop = loopBuilder().threadPoolSize(4).build();
    }
    return loop;
  }

  /** For loops with other settings. Each is like one more process on this host. */
  public EventLoop.Builder loopBuilder() {
    EventLoop.Builder builder = LoopDoor.builderOn(simulator);
    return journal.detail == Journal.Detail.ALL ? builder.carry(Witness.carrier(journal)) : builder;
  }

  /**
   * How long each of its pool jobs takes from now on, file calls and look-ups included. By default
   * that is up to 4 ms, and now and then a job stalls. With this, none does.
   */
  public Host workTime(Duration least, Duration most) {
    workTime = Arguments.span(least, most, "work time");
    return this;
  }

  /** Its traffic with itself, with a latency and faults of its own. */
  public Loopback loopback() {
    return new Loopback(fabric, machine);
  }

  /** Its view of the real disk, for making file calls fail. */
  public Disk disk() {
    return disk;
  }

  @Override
  public String toString() {
    return name;
  }
}
