package dev.gyre.testing;

import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.List;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Fails any test that leaves a thread running or a descriptor open. */
public final class LeakCheck implements BeforeEachCallback, AfterEachCallback {
  private static final ExtensionContext.Namespace STORE =
      ExtensionContext.Namespace.create(LeakCheck.class);

  @Override
  public void beforeEach(ExtensionContext context) throws IOException {
    // With its first channel the JDK opens a socket of its own, and keeps it.
    SocketChannel.open().close();
    context.getStore(STORE).put(Resources.class, Resources.inUse());
  }

  @Override
  public void afterEach(ExtensionContext context) throws InterruptedException {
    Resources before = context.getStore(STORE).remove(Resources.class, Resources.class);
    List<String> leaks = before == null ? List.of() : before.leakedSince();
    if (!leaks.isEmpty()) {
      throw new AssertionError("The test leaked " + leaks);
    }
  }
}
