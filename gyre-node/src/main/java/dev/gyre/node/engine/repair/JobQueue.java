package dev.gyre.node.engine.repair;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.js.nodes.promise.RejectPromiseNode;
import com.oracle.truffle.js.runtime.JSAgent;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.builtins.JSPromise;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.objects.PromiseReactionRecord;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * A realm's promise jobs. The engine clears its own queue when a job is stopped, which would take
 * the work of every other call with it.
 */
public final class JobQueue {
  private final Deque<Object> jobs = new NeverCleared();

  /** The job that was stopped last, and what it was given. */
  @Nullable PromiseReactionRecord stopped;

  @Nullable Object stoppedArgument;

  void install(JSAgent agent) {
    Internals.set(Internals.field(JSAgent.class, "promiseJobsQueue"), agent, jobs);
  }

  public boolean isEmpty() {
    return jobs.isEmpty();
  }

  /** Rejects the promise that the job which was just stopped would have settled, if any. */
  public void rejectStopped(JSContext language, Object reason) {
    PromiseReactionRecord job = stopped;
    Object argument = stoppedArgument;
    if (job != null
        && argument != null
        && AwaitingCallers.promiseOf(job, argument) instanceof JSPromiseObject promise
        && JSPromise.isPending(promise)) {
      new Rejection(language).getCallTarget().call(promise, reason);
    }
  }

  public void forgetStopped() {
    stopped = null;
    stoppedArgument = null;
  }

  /** The engine's nodes run only under a root. */
  private static final class Rejection extends RootNode {
    @Child private RejectPromiseNode reject;

    Rejection(JSContext language) {
      super(language.getLanguage());
      reject = RejectPromiseNode.create(language);
    }

    @Override
    public Object execute(VirtualFrame frame) {
      return reject.execute((JSPromiseObject) frame.getArguments()[0], frame.getArguments()[1]);
    }
  }

  private static final class NeverCleared extends ArrayDeque<Object> {
    private static final long serialVersionUID = 1;

    @Override
    public void clear() {}
  }
}
