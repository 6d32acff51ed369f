package dev.gyre.node.guest;

import dev.gyre.node.engine.JsThrow;
import dev.gyre.node.engine.NativeFunction;
import dev.gyre.node.link.Call;
import dev.gyre.node.link.CallFailure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JavaScript that runs for one call: its first step, and all that follows from that. */
final class Flow {
  final Call call;

  /** Whether it has been stopped before. On the loop's thread. */
  boolean wasStopped;

  Flow(Call call) {
    this.call = call;
  }

  /** Runs one of the bridge's functions that end by telling how they went. */
  void run(Bridge bridge, boolean cannotWait) {
    NativeFunction fulfil =
        a -> {
          try {
            call.answer().complete(Outbound.copy(bridge, a.value(0), call.form()));
          } catch (JsThrow fromGetter) {
            call.fail(bridge.toFailure(fromGetter.value()));
          }
          return null;
        };
    NativeFunction reject = a -> call.answer().completeExceptionally(bridge.toFailure(a.value(0)));
    try {
      List<@Nullable Object> all = Inbound.items(bridge, call.arguments());
      all.addAll(List.of(cannotWait, fulfil, reject));
      bridge.call(call.function(), all.toArray());
    } catch (JsThrow thrown) {
      call.fail(bridge.toFailure(thrown.value()));
    } catch (RuntimeException failure) {
      call.fail(CallFailure.of(failure));
    }
  }
}
