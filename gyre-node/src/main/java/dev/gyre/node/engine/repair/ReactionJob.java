package dev.gyre.node.engine.repair;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.TruffleStackTraceElement;
import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.api.profiles.BranchProfile;
import com.oracle.truffle.js.nodes.access.PropertyGetNode;
import com.oracle.truffle.js.nodes.control.TryCatchNode.GetErrorObjectNode;
import com.oracle.truffle.js.nodes.function.JSFunctionCallNode;
import com.oracle.truffle.js.nodes.promise.PromiseReactionJobNode;
import com.oracle.truffle.js.runtime.GraalJSException;
import com.oracle.truffle.js.runtime.JSAgent;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JobCallback;
import com.oracle.truffle.js.runtime.PromiseHook;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.objects.AsyncContext;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.PromiseCapabilityRecord;
import com.oracle.truffle.js.runtime.objects.PromiseReactionRecord;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.util.List;

/**
 * The job that runs a {@code then} handler and settles the promise that {@code then} returned. The
 * engine's own leaves the handler's asynchronous context before it settles, so a thenable that the
 * handler returned loses its store.
 */
final class ReactionJob extends RootNode {
  private static final HiddenKey REACTION = key("REACTION_KEY");
  private static final HiddenKey ARGUMENT = key("ARGUMENT_KEY");

  private final JSContext language;
  private final BranchProfile sawThrow = BranchProfile.create();

  @Child private PropertyGetNode reactionOf;
  @Child private PropertyGetNode argumentOf;
  @Child private PropertyGetNode notedContext;
  @Child private GetErrorObjectNode errorOf;
  @Child private JSFunctionCallNode callHandler = JSFunctionCallNode.createCall();
  @Child private JSFunctionCallNode callResolve = JSFunctionCallNode.createCall();
  @Child private JSFunctionCallNode callReject = JSFunctionCallNode.createCall();

  private ReactionJob(JSContext language) {
    super(language.getLanguage());
    this.language = language;
    reactionOf = PropertyGetNode.createGetHidden(REACTION, language);
    argumentOf = PropertyGetNode.createGetHidden(ARGUMENT, language);
    notedContext = PropertyGetNode.createGetHidden(ThenContext.KEY, language);
    errorOf = GetErrorObjectNode.create(language);
  }

  static void install(JSContext language) {
    var _ =
        language.getOrCreateBuiltinFunctionData(
            JSContext.BuiltinFunctionKey.PromiseReactionJob,
            _ ->
                JSFunctionData.createCallOnly(
                    language, new ReactionJob(language).getCallTarget(), 0, Strings.EMPTY_STRING));
  }

  @Override
  public Object execute(VirtualFrame frame) {
    Object job = JSArguments.getFunctionObject(frame.getArguments());
    var reaction = (PromiseReactionRecord) reactionOf.getValue(job);
    Object argument = argumentOf.getValue(job);
    PromiseCapabilityRecord derived = reaction.getCapability();
    JobCallback handler = reaction.getHandler();
    EntryWatch.jobBegins(this, reaction);
    JSAgent agent = JSRealm.get(this).getAgent();
    AsyncContext outer = agent.asyncContextSwap(contextOf(reaction));
    try {
      if (derived == null) {
        // An await has no promise to settle.
        return call(callHandler, handler.callback(), argument);
      }
      language.notifyPromiseHook(PromiseHook.TYPE_BEFORE, derived.getPromise());
      settle(derived, reaction, argument);
      language.notifyPromiseHook(PromiseHook.TYPE_AFTER, derived.getPromise());
      return Undefined.instance;
    } catch (Error stop) {
      CompilerDirectives.transferToInterpreter();
      JobQueue jobs = RealmState.of(JSRealm.getMain(this)).jobs;
      jobs.stopped = reaction;
      jobs.stoppedArgument = argument;
      throw stop;
    } finally {
      agent.asyncContextSwap(outer);
    }
  }

  private AsyncContext contextOf(PromiseReactionRecord reaction) {
    if (reaction.getHandler() != null) {
      return reaction.getHandler().asyncContextSnapshot();
    }
    return notedContext.getValue(reaction.getCapability().getPromise())
            instanceof AsyncContext noted
        ? noted
        : AsyncContext.empty();
  }

  private void settle(
      PromiseCapabilityRecord derived, PromiseReactionRecord reaction, Object argument) {
    Object outcome = argument;
    boolean fulfils = reaction.isFulfill();
    if (reaction.getHandler() != null) {
      try {
        outcome = call(callHandler, reaction.getHandler().callback(), argument);
        fulfils = true;
      } catch (GraalJSException thrown) {
        sawThrow.enter();
        outcome = errorOf.execute(thrown);
        fulfils = false;
      }
    }
    if (fulfils) {
      call(callResolve, derived.getResolve(), outcome);
    } else {
      call(callReject, derived.getReject(), outcome);
    }
  }

  private static Object call(JSFunctionCallNode site, Object function, Object argument) {
    return site.executeCall(JSArguments.createOneArg(Undefined.instance, function, argument));
  }

  @Override
  protected List<TruffleStackTraceElement> findAsynchronousFrames(Frame frame) {
    var job = (JSDynamicObject) JSArguments.getFunctionObject(frame.getArguments());
    return AwaitingCallers.of(
        (PromiseReactionRecord) JSObjectUtil.getHiddenProperty(job, REACTION),
        JSObjectUtil.getHiddenProperty(job, ARGUMENT));
  }

  @Override
  protected boolean isCaptureFramesForTrace(boolean compiled) {
    return true;
  }

  @Override
  protected boolean countsTowardsStackTraceLimit() {
    return false;
  }

  @Override
  public boolean isInternal() {
    return true;
  }

  private static HiddenKey key(String name) {
    return (HiddenKey) Internals.get(Internals.field(PromiseReactionJobNode.class, name), null);
  }
}
