package dev.gyre.node.guest;

import dev.gyre.loop.Promise;
import dev.gyre.node.engine.JsThrow;
import dev.gyre.node.engine.JsValue;
import dev.gyre.node.engine.NativeFunction;
import dev.gyre.node.host.Host;
import dev.gyre.node.link.Form;
import dev.gyre.node.link.JavaFailure;
import dev.gyre.node.link.JavaFunction;
import dev.gyre.node.link.JsObject;
import dev.gyre.node.link.Members;
import dev.gyre.node.link.Undefined;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Makes a host's value one that the engine takes. On the loop's thread. */
final class Inbound {
  private Inbound() {}

  static @Nullable Object convert(Bridge bridge, @Nullable Object value) {
    return switch (value) {
      case null -> bridge.get("nothing");
      case Undefined _ -> null;
      case JsObject own -> Bridge.valueOf(own);
      case BigInteger big -> bridge.call("bigint", big.toString());
      case byte[] bytes -> bridge.call("buffer", (Object) bytes);
      case Instant instant -> bridge.call("date", instant.toEpochMilli());
      case Members members -> bridge.call("set", items(bridge, members.items()));
      case List<?> list -> items(bridge, list);
      case Map<?, ?> map -> object(bridge, map);
      case JavaFunction function -> function(bridge, function);
      case CompletableFuture<?> future -> promise(bridge, future);
      default -> value;
    };
  }

  static List<@Nullable Object> items(Bridge bridge, List<?> values) {
    List<@Nullable Object> items = new ArrayList<>(values.size());
    values.forEach(value -> items.add(convert(bridge, value)));
    return items;
  }

  private static Map<Object, @Nullable Object> object(Bridge bridge, Map<?, ?> members) {
    Map<Object, @Nullable Object> object = new LinkedHashMap<>();
    members.forEach((name, value) -> object.put(name, convert(bridge, value)));
    return object;
  }

  private static NativeFunction function(Bridge bridge, JavaFunction function) {
    return given -> {
      int overload = nearest(function.overloads(), given.count());
      List<@Nullable Object> arguments = new ArrayList<>();
      for (Form form : function.overloads().get(overload)) {
        arguments.add(Outbound.copy(bridge, given.value(arguments.size()), form));
      }
      bridge.callbacksRunning++;
      try {
        return convert(bridge, function.call(bridge.guest, overload, arguments));
      } catch (JavaFailure failure) {
        throw new JsThrow(bridge.toError(failure));
      } finally {
        bridge.callbacksRunning--;
      }
    };
  }

  /** The overload whose number of parameters is nearest. */
  private static int nearest(List<List<Form>> overloads, int given) {
    int best = 0;
    for (int other = 1; other < overloads.size(); other++) {
      if (Math.abs(overloads.get(other).size() - given)
          < Math.abs(overloads.get(best).size() - given)) {
        best = other;
      }
    }
    return best;
  }

  private static JsValue promise(Bridge bridge, CompletableFuture<?> future) {
    Host host = bridge.host;
    JsValue deferred = bridge.call("deferred");
    Runnable abandon = () -> future.cancel(false);
    host.atClose(abandon);
    Promise.<@Nullable Object>from(host.loop, future)
        .then(
            value ->
                host.hasExited() || settle(host, deferred.get("resolve"), convert(bridge, value)),
            thrown ->
                host.hasExited()
                    || settle(host, deferred.get("reject"), bridge.toError(JavaFailure.of(thrown))))
        .thenAccept(_ -> host.notAtClose(abandon));
    return deferred.get("promise");
  }

  private static boolean settle(Host host, JsValue how, @Nullable Object outcome) {
    host.call(how, outcome);
    return true;
  }
}
