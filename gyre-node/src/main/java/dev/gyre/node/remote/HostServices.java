package dev.gyre.node.remote;

import static java.util.Objects.requireNonNull;

import dev.gyre.node.link.JavaFailure;
import dev.gyre.node.link.Setup;
import dev.gyre.node.resolver.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Answers what a child asks of its host besides callbacks: streams, resources and futures. */
final class HostServices {
  private HostServices() {}

  /** On the guest's own thread, which must not wait for input or for a future. */
  static void answer(Link link, Message message, Setup setup) {
    long id = message.id();
    switch (message.topic()) {
      case OUTPUT ->
          write(message.<Integer>part(0) == 1 ? setup.stdout() : setup.stderr(), message.part(1));
      case INPUT ->
          Thread.startVirtualThread(
              () -> link.reply(id, attempt(() -> read(setup.stdin(), message.<Integer>part(0)))));
      case RESOURCE ->
          link.reply(
              id,
              attempt(
                  () -> look(requireNonNull(setup.classPath()), message.part(0), message.part(1))));
      case AWAIT -> {
        var _ =
            message
                .<CompletableFuture<?>>part(0)
                .whenComplete(
                    (value, thrown) ->
                        link.reply(id, thrown == null ? value : JavaFailure.of(thrown)));
      }
      default -> throw new IllegalStateException("A child does not send " + message.topic());
    }
  }

  private static void write(OutputStream stream, byte[] bytes) {
    try {
      stream.write(bytes);
      stream.flush();
    } catch (IOException failure) {
      System.getLogger(HostServices.class.getName())
          .log(System.Logger.Level.WARNING, "A runtime's output could not be written", failure);
    }
  }

  private static byte @Nullable [] read(InputStream stream, int most) throws IOException {
    byte[] bytes = new byte[most];
    int count = stream.read(bytes);
    return count < 0 ? null : Arrays.copyOf(bytes, count);
  }

  private static @Nullable Object look(Resources resources, String method, String name)
      throws IOException {
    return switch (method) {
      case "isFile" -> resources.isFile(name);
      case "isFolder" -> resources.isFolder(name);
      case "read" -> resources.read(name);
      default -> resources.list(name);
    };
  }

  private static @Nullable Object attempt(Callable<@Nullable Object> step) {
    try {
      return step.call();
    } catch (Exception failure) {
      return JavaFailure.of(failure);
    }
  }
}
