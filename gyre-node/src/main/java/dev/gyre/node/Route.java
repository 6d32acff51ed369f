package dev.gyre.node;

import dev.gyre.node.link.Call;
import dev.gyre.node.link.Guest;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Takes requests to the guest that is to run them. */
interface Route {
  /** The guest that this thread would ask, if it is known before the request is taken. */
  @Nullable Guest here();

  void send(Request request);

  /** Completed when calls begin to count against their timeout. */
  CompletableFuture<?> opened();

  /** To one guest, whose calls have a timeout once {@code opened} is complete. */
  record Direct(Guest here, CompletableFuture<?> opened) implements Route {
    @Override
    public void send(Request request) {
      Call call = request.callFor(here);
      if (call != null) {
        here.submit(call);
      }
    }
  }
}
