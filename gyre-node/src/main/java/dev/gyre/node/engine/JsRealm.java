package dev.gyre.node.engine;

import com.oracle.truffle.api.TruffleContext;
import com.oracle.truffle.api.TruffleSafepoint;
import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.js.lang.JavaScriptLanguage;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.gyre.node.engine.regex.Expressions;
import dev.gyre.node.engine.repair.RealmState;
import dev.gyre.node.engine.repair.Repairs;
import dev.gyre.node.engine.text.TextBuiltins;
import dev.gyre.node.errors.JsError;
import dev.gyre.node.locale.Region;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.graalvm.polyglot.Context;
import org.jspecify.annotations.Nullable;

/**
 * One JavaScript global scope with its promise job queue, used by one thread at a time.
 *
 * <p>Values cross as {@link NativeFunction} describes.
 */
public final class JsRealm implements AutoCloseable {
  private final Context context;
  private final JSRealm realm;
  private final TruffleContext truffle;
  private final Conversions conversions;
  private final Parser parser;
  private final Region region;
  private final RealmState state = new RealmState();
  private volatile boolean closed;
  private @Nullable Consumer<Object> beforeCall;

  JsRealm(
      Context context,
      CodeCache code,
      boolean isDebugged,
      Region region,
      Function<RuntimeException, JsError> translator) {
    this.context = context;
    this.region = region;
    realm = JavaScriptLanguage.getJSRealm(context);
    parser = new Parser(realm.getContext(), code, isDebugged);
    truffle = realm.getTruffleContext();
    realm.setEmbedderData(state);
    conversions =
        entered(
            () -> {
              Repairs.install(realm);
              Expressions.install(realm, JsEngine.compiles());
              TextBuiltins.install(realm, region);
              return new Conversions(this, realm, translator);
            });
    // Never left, so that promise jobs run when the loop says and not when a call returns.
    realm.getAgent().interopBoundaryEnter();
  }

  /**
   * Compiles {@code body} as a function. Positions in stack traces are those of the text itself.
   *
   * @throws JsThrow with a SyntaxError if it does not parse
   */
  public JsValue compileFunction(String body, String fileName, List<String> parameters) {
    return entered(
        () -> new JsValue(this, parser.function(body, fileName, parameters, null).run(realm)));
  }

  /** Runs {@code text} as a script in the global scope and returns its completion value. */
  public JsValue evaluate(String text, String fileName) {
    return entered(() -> new JsValue(this, parser.script(text, fileName, null).run(realm)));
  }

  /** Adds a promise job. */
  public void enqueueJob(JsValue job) {
    realm.getContext().enqueuePromiseJob(realm, (JSFunctionObject) job.raw());
  }

  /** Lets an {@link Interrupter} stop a native function that waits. */
  public void pollInterruption() {
    TruffleSafepoint.poll(null);
  }

  /** Something that blocks. It is started again after each interruption that it survives. */
  public interface Wait {
    void run() throws InterruptedException;
  }

  /** For a native function: waits, and lets an {@link Interrupter} or a time limit stop that. */
  public void await(Wait wait) {
    TruffleSafepoint.setBlockedThreadInterruptible(null, Wait::run, wait);
  }

  /** Runs promise jobs until none is left. */
  public void runJobs() {
    Object previous = truffle.enter(null);
    try {
      do {
        realm.getAgent().processAllPromises(true);
      } while (state.finalizers.runNext());
    } catch (AbstractTruffleException | StackOverflowError thrown) {
      throw conversions.caught(thrown);
    } finally {
      truffle.leave(null, previous);
    }
  }

  /** After a job was stopped: rejects the promise that it would have settled, if given a reason. */
  public void dropStoppedJob(@Nullable JsValue reason) {
    entered(
        () -> {
          if (reason != null) {
            state.jobs.rejectStopped(realm.getContext(), reason.raw());
          }
          state.jobs.forgetStopped();
          return true;
        });
  }

  /** Tells {@code listener} of rejections at the moment they happen. */
  public void trackRejections(RejectionListener listener) {
    JSContext language = realm.getContext();
    language.setPromiseRejectionTracker(realm.getAgent(), new RejectionRelay(this, listener));
  }

  /**
   * Answers each {@code import()} with the promise of {@code loader(specifier, file, attributes)}.
   */
  public void onDynamicImport(JsValue loader) {
    state.importer = loader;
    JsModule.installHooks(realm.getContext());
  }

  @Override
  public void close() {
    closed = true;
    context.close(true);
  }

  boolean isClosed() {
    return closed;
  }

  public Region region() {
    return region;
  }

  void beforeEachCall(Consumer<Object> listener) {
    beforeCall = listener;
  }

  Parser parser() {
    return parser;
  }

  JSRealm raw() {
    return realm;
  }

  /** Not written with {@link #entered}: every callback comes through here. */
  JsValue call(Object function, @Nullable Object[] arguments) {
    Object previous = truffle.enter(null);
    try {
      if (beforeCall != null) {
        beforeCall.accept(function);
      }
      Object[] converted = conversions.toJs(arguments);
      return new JsValue(
          this, JSFunction.call((JSFunctionObject) function, Undefined.instance, converted));
    } catch (AbstractTruffleException | StackOverflowError thrown) {
      throw conversions.caught(thrown);
    } finally {
      truffle.leave(null, previous);
    }
  }

  <T> T entered(Supplier<T> action) {
    Object previous = truffle.enter(null);
    try {
      return action.get();
    } catch (AbstractTruffleException | StackOverflowError thrown) {
      throw conversions.caught(thrown);
    } finally {
      truffle.leave(null, previous);
    }
  }
}
