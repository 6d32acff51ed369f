package dev.gyre.node.host;

import dev.gyre.loop.spi.GuestJobs;
import dev.gyre.node.engine.JsProbe;
import dev.gyre.node.engine.JsThrow;
import dev.gyre.node.engine.JsValue;
import dev.gyre.node.engine.RejectionListener;
import dev.gyre.node.engine.Unwind;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.SequencedMap;
import java.util.function.Predicate;

/** Puts JavaScript's promise jobs and unhandled rejections into the loop's drain. */
final class PromiseJobs implements GuestJobs, RejectionListener {
  private final Host host;
  private final SequencedMap<JsValue, JsValue> unhandled = new LinkedHashMap<>();
  private final Queue<JsValue> handledLate = new ArrayDeque<>();
  private boolean wasStopped;

  PromiseJobs(Host host) {
    this.host = host;
  }

  @Override
  public void rejected(JsValue promise, JsValue reason) {
    unhandled.put(promise, reason);
  }

  @Override
  public void handled(JsValue promise) {
    if (unhandled.remove(promise) == null) {
      handledLate.add(promise);
    }
  }

  @Override
  public void settledAgain(String how, JsValue promise, JsValue value) {
    host.lifecycle("settledAgain").call(how, promise, value);
  }

  @Override
  public void runJobs() {
    while (!host.hasExited()) {
      try {
        if (wasStopped) {
          wasStopped = false;
          host.realm.dropStoppedJob(host.stopRejects ? host.lifecycle("stopError").call() : null);
        }
        host.realm.runJobs();
        return;
      } catch (JsThrow thrown) {
        host.uncaught(thrown.value());
      } catch (Unwind _) {
        wasStopped = true;
      }
    }
  }

  @Override
  public Predicate<String> engineClasses() {
    return JsProbe::isEngineClass;
  }

  @Override
  public boolean reportRejections() {
    if (host.hasExited() || (unhandled.isEmpty() && handledLate.isEmpty())) {
      return false;
    }
    while (!handledLate.isEmpty()) {
      host.call(host.lifecycle("rejectionHandled"), handledLate.remove());
    }
    // Those that a listener rejects get their own ticks and jobs first.
    for (int left = unhandled.size(); left > 0 && !unhandled.isEmpty(); left--) {
      Map.Entry<JsValue, JsValue> next = unhandled.pollFirstEntry();
      JsValue reason = next.getValue();
      host.call(host.lifecycle("unhandledRejection").inContextOf(reason), reason, next.getKey());
    }
    return true;
  }
}
