package dev.gyre.node;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Runtimes with the same settings, for concurrent callers. Each call goes to the one with the
 * fewest in flight, so it suits packages that keep no state between calls. A runtime that ends is
 * replaced. It is safe from any thread.
 */
public final class NodePool implements AutoCloseable {
  /** A runtime, and what has been loaded in it. */
  private record Member(NodeRuntime runtime, Map<Module, Object> loaded) {}

  private record Module(String specifier, Class<?> api) {}

  private final Settings settings;
  private final List<Member> members = new ArrayList<>();
  private int turn;
  private boolean closed;

  NodePool(Settings settings, int size) {
    this.settings = settings;
    for (int i = 0; i < size; i++) {
      members.add(startMember());
    }
  }

  /** As {@link NodeRuntime#load}, in every runtime. */
  public <T> T load(String specifier, Class<T> api) {
    Shape shape = Facade.checked(api);
    Module module = new Module(specifier, api);
    List<CompletableFuture<?>> loading = new ArrayList<>();
    for (Member member : members()) {
      loading.add(
          member
              .runtime
              .loadAsync(specifier, api)
              .thenAccept(bound -> member.loaded.put(module, bound)));
    }
    try {
      loading.forEach(CompletableFuture::join);
    } catch (CompletionException failed) {
      throw failed.getCause() instanceof RuntimeException reason ? reason : failed;
    }
    return api.cast(
        new Facade(shape) {
          @Override
          @Nullable Object call(Method method, @Nullable Object[] arguments) {
            return Reflection.invoke(method, boundIn(leastBusy(), module), arguments);
          }
        }.proxy());
  }

  /** As {@link NodeRuntime#close}, for every runtime. */
  @Override
  public void close() {
    List<Member> all;
    synchronized (this) {
      all = List.copyOf(members);
      closed = true;
    }
    all.forEach(member -> member.runtime.close());
  }

  /** A replacement loads each module on its first use. */
  private static Object boundIn(Member member, Module module) {
    return member.loaded.computeIfAbsent(
        module, _ -> member.runtime.load(module.specifier, module.api));
  }

  private synchronized List<Member> members() {
    if (!closed) {
      members.replaceAll(member -> member.runtime.session.hasEnded() ? startMember() : member);
    }
    return List.copyOf(members);
  }

  /** The search starts one further each time, so that calls which coincide spread out. */
  private synchronized Member leastBusy() {
    List<Member> all = members();
    turn = (turn + 1) % all.size();
    Member best = all.get(turn);
    for (Member member : all) {
      if (member.runtime.session.callsInFlight() < best.runtime.session.callsInFlight()) {
        best = member;
      }
    }
    return best;
  }

  private Member startMember() {
    return new Member(NodeRuntime.onOwnThread(settings), new ConcurrentHashMap<>());
  }
}
