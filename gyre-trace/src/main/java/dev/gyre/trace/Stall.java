package dev.gyre.trace;

import dev.gyre.loop.observe.GuestStack;
import dev.gyre.loop.observe.Inspection;
import dev.gyre.loop.observe.Site;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stretch in which the loop has reached no new callback, and the samples that say why. Apart from
 * the methods that say otherwise, for the watchdog's thread.
 */
final class Stall {
  private static final int MAX_SAMPLES = 64;
  private static final int MAX_FRAMES = 10;

  /** So many samples that each find another tick or job make a chain. */
  private static final int CHAIN_STEPS = 3;

  // In thresholds: how long a module's own top level may run, how long to wait for better evidence,
  // and how long anything else may take however much of it looks like warming up.
  private static final int MODULE_ALLOWANCE = 20;
  private static final int PATIENCE = 10;
  private static final int WARM_UP_ALLOWANCE = 100;

  private record Sample(
      List<Site> frames, @Nullable String blockingCall, @Nullable String serving, boolean inChain) {
    boolean waits() {
      return blockingCall != null;
    }

    Optional<Site> ownSite() {
      return frames.stream().filter(Site::isOwn).findFirst();
    }
  }

  final long turn;

  private final Inspection loop;
  private final Pulse pulse;
  private final long threshold;
  private final long began;
  private final LoopPhase phase;
  private final Queue<GuestStack.Sample> fromGuest = new ArrayBlockingQueue<>(MAX_SAMPLES);
  private final Queue<Site> schedulers = new ArrayBlockingQueue<>(MAX_SAMPLES / 4);
  private final List<Sample> samples = new ArrayList<>();

  // In nanoseconds: what counts against the loop, and what a guest has yet to account for.
  private long held;
  private long unexplained;

  // Likewise: since the running tick or job began, in the module that is loading, outside any,
  // and between looks.
  private long sinceStep;
  private long heldByModule;
  private long apartFromLoading;
  private long lastLook;

  private long microtasks;
  private int steps;
  private int inquiries;
  private long looksSinceFinding;
  private long looksPerSample = 1;
  private @Nullable Object guestJob;
  private @Nullable String lastModule;
  private boolean isLoading;
  private @Nullable Finding finding;

  Stall(Inspection loop, Pulse pulse, long turn, long threshold, long began) {
    this.loop = loop;
    this.pulse = pulse;
    this.turn = turn;
    this.threshold = threshold;
    this.began = began;
    phase = LoopPhase.of(pulse.phase());
    microtasks = pulse.microtasks();
  }

  Duration lasted() {
    return Duration.ofNanos(System.nanoTime() - began);
  }

  /** What has been reported, if anything. */
  @Nullable Finding finding() {
    return finding;
  }

  /** Looks at the loop, {@code nanos} after the last look. Returns a finding once it is sure. */
  @Nullable Finding sample(long nanos) {
    return look(nanos) ? judge(false) : null;
  }

  /**
   * As {@link #sample}, after a finding. Returns another if most of the stall has by now been spent
   * elsewhere.
   */
  @Nullable Finding reconsider(Finding known, long nanos) {
    if (++looksSinceFinding % looksPerSample != 0 || !look(nanos)) {
      return null;
    }
    takeGuestSamples();
    List<Sample> apartFromChain = samples.stream().filter(sample -> !sample.inChain()).toList();
    boolean mostlyChain = 2 * apartFromChain.size() < samples.size();
    Finding cause = known;
    if (!mostlyChain && sinceStep >= threshold) {
      cause = blocker(apartFromChain);
    } else if (mostlyChain && known.kind() != Finding.Kind.MICROTASK_CHAIN && knowsScheduler()) {
      cause = chain();
    }
    if (cause.identity().equals(known.identity())) {
      return null;
    }
    finding = cause;
    return cause;
  }

  /** Returns whether the stall is still there to be looked at. */
  private boolean look(long nanos) {
    JavaStack stack = JavaStack.of(loop.turnHolder(), loop);
    long seen = pulse.microtasks();
    if (!isCurrent() || stack.isExiting()) {
      return false;
    }
    lastLook = nanos;
    sinceStep += nanos;
    apartFromLoading += isLoading ? 0 : nanos;
    if (seen != microtasks) {
      microtasks = seen;
      step();
    }
    GuestStack guest = loop.guest();
    if (stack.isWarmingUp()
        || (guest != null && stack.frames().stream().anyMatch(guest::isWarmingUp))) {
      // Code that is being prepared is also slow around that, where no frame shows it.
      held = Math.max(0, held - 2 * nanos);
    } else if (guest != null
        && unexplained < PATIENCE * threshold
        && stack.frames().stream().anyMatch(guest::isRunning)) {
      unexplained += nanos;
      guest.sample(this::receive);
    } else {
      unexplained += nanos;
      explain(new Sample(stack.sites(), stack.blockingCall(), loop.serving(), isInChain()));
    }
    return true;
  }

  /** Returns a finding if one is still owed, as it is when a guest could answer only at the end. */
  @Nullable Finding end() {
    pulse.reportSchedulersTo(null);
    return finding == null ? judge(true) : null;
  }

  /** On the loop's thread. */
  boolean wantsSchedulers() {
    return schedulers.size() < MAX_SAMPLES / 4;
  }

  /** On the loop's thread. */
  void scheduledFrom(Site site) {
    if (isCurrent()) {
      schedulers.offer(site);
    }
  }

  /** On either thread. */
  private void receive(GuestStack.Sample sample) {
    if (isCurrent()) {
      fromGuest.offer(sample);
    }
  }

  private boolean isCurrent() {
    return pulse.turns() == turn;
  }

  private boolean isInChain() {
    return steps >= CHAIN_STEPS && sinceStep < threshold;
  }

  private void step() {
    steps++;
    sinceStep = 0;
  }

  private void takeGuestSamples() {
    for (GuestStack.Sample next = fromGuest.poll(); next != null; next = fromGuest.poll()) {
      if (guestJob != null && !guestJob.equals(next.job())) {
        step();
      }
      guestJob = next.job();
      if (isOnlyLoading(next.loading())) {
        unexplained = 0;
        continue;
      }
      explain(new Sample(next.frames(), next.blockingCall(), next.serving(), isInChain()));
      // Afterwards, since of samples that come together the first accounts for the time of all.
      if (next.isCold()) {
        held = Math.max(0, held - lastLook);
      }
    }
  }

  /** Whether {@code module} has yet to run for so long that it is to blame. */
  private boolean isOnlyLoading(@Nullable String module) {
    isLoading = module != null;
    if (module == null) {
      return false;
    }
    heldByModule = (module.equals(lastModule) ? heldByModule : 0) + unexplained;
    lastModule = module;
    return heldByModule < MODULE_ALLOWANCE * threshold;
  }

  private void explain(Sample sample) {
    held += unexplained;
    unexplained = 0;
    if (samples.size() == MAX_SAMPLES) {
      // Every other one goes, so that the rest still cover the whole stall evenly.
      for (int index = MAX_SAMPLES - 1; index > 0; index -= 2) {
        samples.remove(index);
      }
      looksPerSample *= finding == null ? 1 : 2;
    }
    samples.addLast(sample);
  }

  private @Nullable Finding judge(boolean isOver) {
    takeGuestSamples();
    boolean overdue = !isLoading && apartFromLoading / WARM_UP_ALLOWANCE >= threshold;
    if (samples.isEmpty() || (held < threshold && !overdue)) {
      return null;
    }
    if (isInChain()) {
      finding = isOver || knowsScheduler() ? chain() : null;
    } else if (sinceStep >= threshold || isOver || overdue) {
      finding = blocker(samples);
    }
    return finding;
  }

  /** Starts to find out, which is too costly to do before a chain is certain. */
  private boolean knowsScheduler() {
    if (inquiries++ == 0) {
      pulse.reportSchedulersTo(this);
      return false;
    }
    GuestStack guest = loop.guest();
    if (schedulers.isEmpty() && guest != null) {
      guest.findSchedulers(this::scheduledFrom);
    }
    return !schedulers.isEmpty() || inquiries > PATIENCE;
  }

  private Finding chain() {
    pulse.reportSchedulersTo(null);
    Optional<Site> scheduler = commonest(schedulers.stream()).or(() -> commonestSite(samples));
    return found(Finding.Kind.MICROTASK_CHAIN, "", scheduler, List.of());
  }

  private Finding blocker(List<Sample> among) {
    boolean waits = 2 * among.stream().filter(Sample::waits).count() > among.size();
    List<Sample> evidence = among.stream().filter(sample -> sample.waits() == waits).toList();
    Optional<Site> site = commonestSite(evidence);
    Sample typical =
        evidence.reversed().stream()
            .filter(sample -> sample.ownSite().equals(site))
            .findFirst()
            .orElseThrow();
    String subject =
        Stream.of(waits ? typical.blockingCall() : null, typical.serving())
            .filter(Objects::nonNull)
            .collect(Collectors.joining(" for "));
    Finding.Kind kind = waits ? Finding.Kind.SYNCHRONOUS_CALL : Finding.Kind.BUSY_CALLBACK;
    return found(kind, subject, site, stackOf(typical));
  }

  private Finding found(
      Finding.Kind kind, String subject, Optional<Site> site, List<String> stack) {
    SourceLine source = site.map(line -> new SourceLine(line, loop.guest())).orElse(null);
    return new Finding(kind, subject, phase, source, stack, lasted(), 1, Finding.Place.in(loop));
  }

  /** The program's frames, and the one that it has called; or any, if the program has none. */
  private static List<String> stackOf(Sample sample) {
    List<Site> frames = sample.frames();
    int innermost = sample.ownSite().map(frames::indexOf).orElse(-1);
    Stream<Site> shown =
        innermost < 0
            ? frames.stream()
            : Stream.concat(
                frames.subList(Math.max(0, innermost - 1), innermost).stream()
                    .filter(called -> !called.function().isEmpty()),
                frames.stream().filter(Site::isOwn));
    return shown
        .limit(MAX_FRAMES)
        .map(
            site ->
                "at " + (site.function().isEmpty() ? site : site.function() + " (" + site + ")"))
        .toList();
  }

  private static Optional<Site> commonestSite(Collection<Sample> samples) {
    return commonest(samples.stream().flatMap(sample -> sample.ownSite().stream()));
  }

  private static Optional<Site> commonest(Stream<Site> sites) {
    return sites
        .collect(Collectors.groupingBy(site -> site, LinkedHashMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey);
  }
}
