package dev.gyre.http.websocket;

import dev.gyre.http.websocket.wire.FrameParser;
import dev.gyre.http.websocket.wire.Incoming;
import dev.gyre.loop.Deferred;
import dev.gyre.loop.Promise;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.io.StreamHandle;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The reading side of a connection. It reads one message ahead of the program and no further, so
 * that pings and a close are answered even if nobody is waiting for a message.
 */
final class Receiver {
  private final StreamHandle stream;
  private final FrameParser parser;
  private final Consumer<Incoming> controlHandler;

  private @Nullable Consumer<Message> messageHandler;
  private @Nullable Deferred<@Nullable Message> pulled;
  private @Nullable Message held;

  /** What is left of the last read. The stream is paused while this or {@link #held} is set. */
  private @Nullable ByteBuffer unparsed;

  private boolean flowing;
  private boolean paused;
  private boolean discarding;
  private boolean ended;
  private boolean continuesInPendingPhase;

  Receiver(StreamHandle stream, FrameParser parser, Consumer<Incoming> controlHandler) {
    this.stream = stream;
    this.parser = parser;
    this.controlHandler = controlHandler;
  }

  void onMessage(Consumer<Message> handler) {
    messageHandler = handler;
    flowing = true;
    continueAsTick();
  }

  void pause() {
    paused = true;
  }

  void resume() {
    paused = false;
    flowing = true;
    continueAsTick();
  }

  Promise<@Nullable Message> receive() {
    if (pulled != null) {
      throw new IllegalStateException("The last receive() is still pending");
    }
    Deferred<@Nullable Message> next = new Deferred<>(stream.loop());
    if (ended) {
      next.resolve(null);
    } else {
      pulled = next;
      next.onCancel(() -> pulled = null);
      continueAsTick();
    }
    return next.promise();
  }

  /** Drops messages from now on, so that nothing stands in the way of the peer's close frame. */
  void discard() {
    discarding = true;
    continueAsTick();
  }

  void end() {
    ended = true;
    held = null;
    unparsed = null;
    answerPull(null);
  }

  void accept(ByteBuffer data) {
    try {
      parse(data);
    } finally { // Nothing is lost if a handler throws.
      if (data.hasRemaining()) {
        unparsed = ByteBuffer.allocate(data.remaining()).put(data).flip();
      }
      updateReading();
    }
  }

  private void proceed() {
    try {
      parse(unparsed != null ? unparsed : ByteBuffer.allocate(0));
    } finally {
      if (unparsed != null && !unparsed.hasRemaining()) {
        unparsed = null;
      }
      updateReading();
    }
  }

  private void parse(ByteBuffer input) {
    while (!stream.isClosed()) {
      if (held != null && !deliver(held)) {
        return;
      }
      switch (parser.next(input)) {
        case null -> {
          return;
        }
        case Incoming.Text(String text) -> held = new Message.Text(text);
        case Incoming.Binary(ByteBuffer data) -> held = new Message.Binary(data);
        case Incoming control -> controlHandler.accept(control);
      }
    }
  }

  /** Returns whether parsing may go on at once. */
  private boolean deliver(Message message) {
    if (!isWanted()) {
      return false;
    }
    held = null;
    if (discarding) {
      return true;
    }
    if (pulled != null) {
      answerPull(message);
      return false; // The program gets to reply before a close that follows is seen.
    }
    if (messageHandler != null) {
      messageHandler.accept(message);
    }
    return true;
  }

  private boolean isWanted() {
    return discarding || pulled != null || (flowing && !paused);
  }

  private void answerPull(@Nullable Message message) {
    Deferred<@Nullable Message> waiting = pulled;
    pulled = null;
    if (waiting != null) {
      waiting.resolve(message);
    }
  }

  private void updateReading() {
    if (held == null && unparsed == null) {
      stream.resume();
      return;
    }
    stream.pause();
    if (held == null && !stream.isClosed() && !continuesInPendingPhase) {
      continuesInPendingPhase = true;
      LoopDoor.forHandles(stream.loop())
          .inPendingPhase(
              () -> {
                continuesInPendingPhase = false;
                proceed();
              });
    }
  }

  private void continueAsTick() {
    if (held != null || unparsed != null) {
      stream.loop().nextTick(this::proceed);
    }
  }
}
