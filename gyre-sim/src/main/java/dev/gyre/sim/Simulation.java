package dev.gyre.sim;

import dev.gyre.loop.EventLoop;
import dev.gyre.sim.choice.Chance;
import dev.gyre.sim.choice.Journal;
import dev.gyre.sim.choice.Plan;
import dev.gyre.sim.disk.SharedDisk;
import dev.gyre.sim.kernel.Fabric;
import dev.gyre.sim.kernel.Timeline;
import dev.gyre.sim.kernel.World;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;

/**
 * A world of hosts in which one seed decides everything that real runs leave open. The same program
 * with the same seed runs the same way every time.
 *
 * {@snippet :
 * try (var sim = Simulation.create(42)) {
 *   TcpServer.create(sim.host("server").loop(), peer -> peer.pipe(peer)).listen(7);
 *   EventLoop client = sim.host("client").loop();
 *   TcpSocket.connect(client, "server", 7).thenAccept(TcpSocket::close);
 *   client.run();
 * }
 * }
 *
 * <p>Running any of its loops runs the others too, on the same thread, until that loop is done. A
 * simulation is for one thread at a time; separate ones share nothing but the disk.
 */
public final class Simulation implements AutoCloseable {
  private static final Pattern HOST_NAME =
      Pattern.compile("[a-z][a-z0-9-]{0,62}(\\.[a-z0-9][a-z0-9-]{0,62}){0,8}");

  private final long seed;
  private final RandomGenerator random;
  private final Scheduler scheduler;
  private final Fabric fabric;
  private final Links network;
  private final SharedDisk files;
  private final Map<String, Host> hosts = new HashMap<>();

  private Simulation(Builder settings, Plan plan, Journal journal, long randomSeed) {
    seed = plan.seed();
    SplittableRandom root = new SplittableRandom(randomSeed);
    random = root.split();
    Chance chance = new Chance(plan, settings.longestStall, journal);
    scheduler = new Scheduler(chance, settings.timeLimit, settings.stepLimit);
    files = new SharedDisk(journal, root.split(), this::now, settings.restoresFiles);
    fabric = new Fabric(scheduler.timeline, scheduler.chance);
    network = new Links(fabric);
  }

  /** Creates a simulation with the default limits. */
  public static Simulation create(long seed) {
    return builder().build(seed);
  }

  public static Builder builder() {
    return new Builder();
  }

  public long seed() {
    return seed;
  }

  /**
   * The host that look-ups find by {@code name}. The first call for a name adds it.
   *
   * @param name a DNS name in lower case, other than {@code localhost}, which every host is
   */
  public Host host(String name) {
    return hosts.computeIfAbsent(name, this::addHost);
  }

  /** The loop of the host {@code main}: all that a program on one host needs. */
  public EventLoop loop() {
    return host("main").loop();
  }

  /** The links between hosts, with their latency and faults. */
  public Links network() {
    return network;
  }

  /** Seeded numbers for the program. Drawing them does not change the schedule. */
  public RandomGenerator random() {
    return random;
  }

  /** The virtual time since the start. Asking takes none. */
  public Duration elapsed() {
    return Duration.ofNanos(scheduler.timeline.now());
  }

  /** The virtual wall clock, which starts at 2030-01-01T00:00:00Z. Asking takes no time. */
  public Instant now() {
    return SimBackend.START.plus(elapsed());
  }

  /**
   * Runs until every loop is done or stopped. Where servers go on listening, run the client's loop
   * instead, or use {@link #runFor}. What a callback leaves uncaught is thrown from here.
   *
   * @throws SimulationException if the program is stuck, past a limit, or cannot be simulated
   */
  public void run() {
    scheduler.runAll();
  }

  /** Runs every loop while {@code time} passes, whether or not any has work. */
  public void runFor(Duration time) {
    scheduler.runFor(Arguments.nanos(time, "The time to run"));
  }

  /** Closes every loop, the newest first. */
  @Override
  public void close() {
    try {
      scheduler.close();
    } finally {
      files.restore();
    }
  }

  // SimulationDoor calls these.

  @SuppressWarnings("UnusedMethod")
  private World world() {
    return scheduler.world;
  }

  @SuppressWarnings("UnusedMethod")
  private void await(BooleanSupplier isOver, long nanos) {
    scheduler.runUntil(isOver, scheduler.timeline.in(nanos));
  }

  @SuppressWarnings("UnusedMethod")
  private boolean wasNeverRun() {
    return scheduler.wasNeverRun();
  }

  private Host addHost(String name) {
    if (!HOST_NAME.matcher(name).matches() || name.equals("localhost")) {
      throw new IllegalArgumentException(
          "A host needs a DNS name in lower case, other than localhost, not '" + name + "'");
    }
    return new Host(name, scheduler, fabric, files);
  }

  /** Settings for a new simulation. A builder can make any number of them. */
  public static final class Builder {
    private long timeLimit = Timeline.NEVER;
    private long stepLimit = 10_000_000;

    /** Under the two seconds after which test runners such as mocha give up by default. */
    private long longestStall = 1_500_000_000;

    private boolean restoresFiles;

    private Builder() {}

    /** How much virtual time may pass. By default there is no limit. */
    public Builder timeLimit(Duration limit) {
      timeLimit = Arguments.nanos(limit, "The time limit");
      return this;
    }

    /** How many callbacks and iterations all loops may run. The default is 10,000,000. */
    public Builder stepLimit(long steps) {
      if (steps < 1) {
        throw new IllegalArgumentException("The step limit must be positive, not " + steps);
      }
      stepLimit = steps;
      return this;
    }

    /**
     * The most that a seed's stalls may take together. Most seeds hold up a few packets or pool
     * jobs for 10 ms or more. The default is 1.5 seconds, and zero turns stalls off.
     */
    public Builder longestStall(Duration limit) {
      longestStall = Arguments.nanos(limit, "The longest stall");
      return this;
    }

    /**
     * Has closing undo what the loops' file calls have done, so that the next seed finds the files
     * as this one did. A file that anything else has changed meanwhile is left as it is.
     */
    public Builder restoreFiles() {
      restoresFiles = true;
      return this;
    }

    public Simulation build(long seed) {
      return build(Long.toString(seed));
    }

    /**
     * Builds a run as the report of a race names it, or a seed.
     *
     * @throws IllegalArgumentException if the text is neither
     */
    public Simulation build(String run) {
      Plan plan = Plan.parse(run);
      return new Simulation(this, plan, new Journal(Journal.Detail.NONE), plan.seed());
    }
  }
}
