package dev.gyre.sim;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.door.Simulator;
import dev.gyre.sim.kernel.Fabric;
import dev.gyre.sim.kernel.Machine;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** A simulated machine, with a name, an address and a loopback interface of its own. */
public final class Host {
  final Machine machine;
  final Fabric fabric;

  private final String name;
  private final Disk disk;
  private final Simulator simulator;
  private @Nullable EventLoop loop;

  Host(String name, Scheduler scheduler, Fabric fabric) {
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
    return LoopDoor.builderOn(simulator);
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
