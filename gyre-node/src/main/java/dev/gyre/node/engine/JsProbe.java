package dev.gyre.node.engine;

import com.oracle.truffle.api.ThreadLocalAction;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.PromiseHook;
import dev.gyre.node.engine.repair.EntryWatch;
import dev.gyre.node.engine.repair.RealmState;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds out what the JavaScript of one realm is doing. */
public final class JsProbe {
  private static final List<String> PREPARING =
      List.of(
          "com.oracle.js.parser.",
          "com.oracle.truffle.js.parser.GraalJSTranslator",
          "com.oracle.truffle.js.parser.JavaScriptTranslator",
          "com.oracle.truffle.regex.tregex.TRegexCompil",
          "com.oracle.truffle.regex.tregex.parser.",
          "com.oracle.truffle.api.library.LibraryFactory",
          // While the compiler starts, it holds this class's lock, which a walk of the stack needs.
          "jdk.vm.ci.hotspot.HotSpotJVMCIRuntime");

  private static final int PROMISES_TO_WATCH = 8;

  private final JSRealm realm;
  private final Queue<Consumer<Node>> requests = new ArrayBlockingQueue<>(4);
  private @Nullable Future<Void> visit;

  public JsProbe(JsRealm realm) {
    this.realm = realm.raw();
  }

  public static boolean isEngineClass(String name) {
    return name.startsWith("com.oracle.truffle.")
        || name.startsWith("com.oracle.js.")
        || name.startsWith("org.graalvm.");
  }

  /** Whether the engine is running JavaScript on a thread that has this Java frame. */
  public static boolean isRunning(StackTraceElement frame) {
    // The JVM cuts a deep stack short, and the realm's own frame is its outermost.
    return frame.getClassName().equals(JsRealm.class.getName())
        || frame.getClassName().startsWith("com.oracle.truffle.js.nodes.");
  }

  /**
   * Whether a thread that has this Java frame is preparing code, or waits for the compiler to
   * start.
   */
  public static boolean isPreparing(StackTraceElement frame) {
    return PREPARING.stream().anyMatch(frame.getClassName()::startsWith);
  }

  /** Whether any promise job is queued. On JavaScript's thread. */
  public boolean hasJobs() {
    return !RealmState.of(realm).jobs.isEmpty();
  }

  /** The calling thread's stack. */
  public JsStack stack() {
    return JsStack.here(null);
  }

  /** The calling thread's innermost frame in a file that is {@code wanted}. */
  public JsStack.@Nullable Frame innermost(Predicate<String> wanted) {
    return JsStack.innermost(wanted);
  }

  /** Tells of each function that begins, and each await that goes on, in a file that is wanted. */
  public void watchEntries(Predicate<String> wanted, Consumer<JsStack.Frame> listener) {
    EntryWatch.watch(
        realm,
        place -> {
          JsStack.Frame frame = JsStack.frameOf(place);
          if (frame != null && wanted.test(frame.file())) {
            listener.accept(frame);
          }
        });
  }

  /** From any thread. {@code receiver} runs on JavaScript's, if that reaches a safepoint. */
  public void sample(Consumer<JsStack> receiver) {
    atSafepoint(top -> receiver.accept(JsStack.here(top)));
  }

  /**
   * From any thread. {@code listener} runs on JavaScript's as each of the next few promises is
   * made. The first use discards the compiled code that makes promises.
   */
  public void watchPromises(Runnable listener) {
    AtomicInteger left = new AtomicInteger(PROMISES_TO_WATCH);
    PromiseHook hook =
        (change, _, _) -> {
          if (change == PromiseHook.TYPE_INIT) {
            listener.run();
            if (left.decrementAndGet() == 0) {
              realm.getContext().setPromiseHook(null);
            }
          }
        };
    atSafepoint(_ -> realm.getContext().setPromiseHook(hook));
  }

  /** Only one visit is asked for at a time, since a long native call would let them pile up. */
  private synchronized void atSafepoint(Consumer<Node> request) {
    while (!requests.offer(request)) {
      requests.poll();
    }
    if (visit == null || visit.isDone()) {
      try {
        visit = realm.getEnv().submitThreadLocal(null, new Visit());
      } catch (IllegalStateException _) {
        // The realm has closed.
      }
    }
  }

  private final class Visit extends ThreadLocalAction {
    Visit() {
      super(/* hasSideEffects= */ false, /* synchronous= */ false);
    }

    @Override
    protected void perform(Access access) {
      for (Consumer<Node> next = requests.poll(); next != null; next = requests.poll()) {
        next.accept(access.getLocation());
      }
    }
  }
}
