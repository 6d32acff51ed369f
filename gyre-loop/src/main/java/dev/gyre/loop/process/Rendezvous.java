package dev.gyre.loop.process;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.net.UnixServer;
import dev.gyre.loop.net.UnixSocket;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a child connects its {@link MessageChannel}: a Unix socket, as the JDK can neither pass a
 * child a descriptor nor adopt one. Only this user can enter its folder, and it takes one call.
 */
final class Rendezvous {
  /** Gives the child the socket's path. */
  static final String VARIABLE = "GYRE_CHANNEL";

  final Path path;

  private final EventLoop loop;
  private final SharedOutcome<MessageChannel> outcome;
  private final UnixServer server;
  private @Nullable MessageChannel channel;

  Rendezvous(EventLoop loop) {
    this.loop = loop;
    outcome = new SharedOutcome<>(loop);
    Path folder = privateFolder();
    path = folder.resolve("channel");
    server = UnixServer.create(loop, this::connected).onError(this::giveUp);
    server.unref();
    server.onClose(() -> folder.toFile().delete());
    server.listen(path);
  }

  Promise<MessageChannel> channel() {
    return outcome.promise();
  }

  /** Gives up after one more whole poll, which finds a child that connected just before its end. */
  void childEnded() {
    if (!server.isClosed()) {
      loop.setImmediate(() -> loop.setImmediate(() -> giveUp(ErrorCode.ENOTCONN)));
    }
  }

  void close() {
    giveUp(ErrorCode.ECANCELED);
    if (channel != null) {
      channel.close();
    }
  }

  private void connected(UnixSocket socket) {
    channel = MessageChannel.over(socket);
    outcome.resolve(channel);
    server.close();
  }

  private void giveUp(ErrorCode code) {
    giveUp(new SystemException(code, "accept"));
  }

  private void giveUp(SystemException reason) {
    outcome.reject(reason);
    server.close();
  }

  private static Path privateFolder() {
    try {
      return Files.createTempDirectory("gyre").toAbsolutePath();
    } catch (IOException failure) {
      throw new UncheckedIOException("Cannot create a folder for the message channel", failure);
    }
  }
}
