package dev.gyre.node.host;

import dev.gyre.loop.observe.GuestStack;
import dev.gyre.loop.observe.Site;
import dev.gyre.node.engine.AsyncFrames;
import dev.gyre.node.engine.JsProbe;
import dev.gyre.node.engine.JsRealm;
import dev.gyre.node.engine.JsStack;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Shows the loop's observers the program's JavaScript stack. It exists only if there are any. */
public final class ProgramStack implements GuestStack {
  private static final String BUILT_IN = "node:";
  private static final Set<String> LOADERS =
      Set.of("node:internal/modules/commonjs", "node:internal/bootstrap");

  private static final int BUILT_IN_COLD_SAMPLES = 5;

  /** So many short blocking calls between two samples are as good as one long one. */
  private static final int MANY_CALLS = 4;

  /** The built-ins that make blocking calls are warm after so many. */
  private static final int WARM_CALLS = 500;

  private static final int MAX_SIGHTINGS = 1 << 16;

  /** JavaScript reaches no safepoint while it waits in Java, so its stack is taken beforehand. */
  private record Blocked(String call, JsStack stack, @Nullable String serving) {}

  private final JsProbe probe;
  private final List<String> loaders;
  private final AsyncFrames flow;

  /** The text of each file that a site has named. The engine keeps it anyway. */
  private final Map<String, CharSequence> sources = new ConcurrentHashMap<>();

  private final Map<String, Integer> sightings = new ConcurrentHashMap<>();

  private volatile @Nullable Blocked blocked;
  private volatile @Nullable Consumer<Site> schedulerWanted;

  // For the loop's thread.
  private @Nullable String latestCall;
  private long calls;
  private long callsAtSample;

  ProgramStack(JsRealm realm, List<Class<?>> loaders) {
    this.loaders = loaders.stream().map(Class::getName).toList();
    probe = new JsProbe(realm);
    flow = new AsyncFrames(realm);
  }

  /** Names the request that the running code, and what follows from it, works for. */
  public void serve(String request) {
    flow.setLabel(request);
  }

  void enterBlockingCall(String call) {
    blocked = new Blocked(call, probe.stack(), flow.label());
    latestCall = call;
    calls++;
  }

  void leaveBlockingCall() {
    blocked = null;
  }

  /** For a promise job that is queued without a promise. */
  void jobQueued() {
    Consumer<Site> receiver = schedulerWanted;
    if (receiver != null) {
      schedulerWanted = null;
      tellSite(receiver);
    }
  }

  @Override
  public @Nullable Site site() {
    JsStack.Frame frame = probe.innermost(ProgramStack::isOwn);
    return frame == null ? null : siteOf(frame);
  }

  @Override
  public @Nullable Site siteOutsidePackages() {
    JsStack.Frame frame = probe.innermost(ProgramStack::isOutsidePackages);
    return frame == null ? null : siteOf(frame);
  }

  @Override
  public void watchEntries(Consumer<Site> listener) {
    probe.watchEntries(ProgramStack::isOutsidePackages, frame -> listener.accept(siteOf(frame)));
  }

  @Override
  public boolean hasJobs() {
    return probe.hasJobs();
  }

  @Override
  public void sample(Consumer<Sample> receiver) {
    Blocked now = blocked;
    if (now != null) {
      receiver.accept(
          sampleOf(now.stack(), sitesOf(now.stack()), now.call(), now.serving(), false));
    } else {
      probe.sample(stack -> receiver.accept(sampleAtSafepoint(stack)));
    }
  }

  @Override
  public void findSchedulers(Consumer<Site> receiver) {
    schedulerWanted = receiver;
    probe.watchPromises(() -> tellSite(receiver));
  }

  @Override
  public boolean isRunning(StackTraceElement frame) {
    return JsProbe.isRunning(frame);
  }

  @Override
  public boolean isWarmingUp(StackTraceElement frame) {
    return JsProbe.isPreparing(frame) || loaders.contains(frame.getClassName());
  }

  @Override
  public @Nullable String lineOf(Site site) {
    CharSequence source = sources.get(site.file());
    return source == null
        ? null
        : source.toString().lines().skip(site.line() - 1L).findFirst().orElse(null);
  }

  private void tellSite(Consumer<Site> receiver) {
    Site site = site();
    if (site != null) {
      receiver.accept(site);
    }
  }

  private Sample sampleAtSafepoint(JsStack stack) {
    List<Site> frames = sitesOf(stack);
    boolean amidCalls =
        calls - callsAtSample >= MANY_CALLS && !frames.isEmpty() && !frames.getFirst().isOwn();
    callsAtSample = calls;
    boolean isCold = !(amidCalls && calls >= WARM_CALLS) && isCold(frames);
    return sampleOf(stack, frames, amidCalls ? latestCall : null, flow.label(), isCold);
  }

  private List<Site> sitesOf(JsStack stack) {
    return stack.frames().stream().map(this::siteOf).toList();
  }

  private Sample sampleOf(
      JsStack stack,
      List<Site> frames,
      @Nullable String call,
      @Nullable String serving,
      boolean isCold) {
    return new Sample(frames, call, serving, moduleBeingLoaded(frames), isCold, stack.outermost());
  }

  /**
   * Cold code is somewhere new at each sample, and hot code keeps coming back. The program's own is
   * given less benefit of the doubt than the built-ins.
   */
  private boolean isCold(List<Site> frames) {
    if (frames.isEmpty() || sightings.size() >= MAX_SIGHTINGS) {
      return false;
    }
    Site top = frames.getFirst();
    String place = top.isOwn() ? top.file() + " " + top.function() : top.toString();
    return sightings.merge(place, 1, Integer::sum) <= (top.isOwn() ? 1 : BUILT_IN_COLD_SAMPLES);
  }

  /** The file that the innermost {@code require} runs; until it runs one, the loader's own. */
  private static @Nullable String moduleBeingLoaded(List<Site> frames) {
    String running = BUILT_IN;
    for (Site frame : frames) {
      if (!LOADERS.contains(frame.file())) {
        running = frame.file();
      } else if (frame.function().equals("require")) {
        return running;
      }
    }
    boolean beforeMain =
        frames.stream().noneMatch(Site::isOwn)
            && frames.stream().anyMatch(frame -> frame.file().equals("node:internal/main"));
    return beforeMain ? BUILT_IN : null;
  }

  private Site siteOf(JsStack.Frame frame) {
    boolean isOwn = isOwn(frame.file());
    if (isOwn) {
      sources.put(frame.file(), frame.source());
    }
    return new Site(frame.function(), frame.file(), frame.line(), isOwn);
  }

  private static boolean isOutsidePackages(String file) {
    return isOwn(file) && !file.replace('\\', '/').contains("/node_modules/");
  }

  private static boolean isOwn(String file) {
    return !file.startsWith(BUILT_IN);
  }
}
