package dev.gyre.http;

import dev.gyre.http.h2.Code;
import dev.gyre.http.h2.Field;
import dev.gyre.http.h2.Messages;
import dev.gyre.http.h2.Stream;
import dev.gyre.http.wire.Fields;
import dev.gyre.http.wire.Head;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One stream on a server: starts its exchange, and limits how long it waits for its client. */
final class Http2ServerStream implements Stream.Listener, Stalls.Waiter {
  /** About what an exchange takes besides its head and its bodies. */
  private static final int OWN_SIZE = 1024;

  final Http2ServerConnection connection;
  final Http2Channel channel;
  private final HttpServer server;
  private final Stream stream;
  private @Nullable Http2Exchange exchange;

  // Only for a stream that has had to wait for its client.
  private @Nullable Deadline deadline;
  private long firstWait;
  private long progressSeen = -1;
  private long heldSeen;
  private long lastSent;
  private long sentSeen = -1;

  Http2ServerStream(Http2ServerConnection connection, Stream stream) {
    this.connection = connection;
    this.stream = stream;
    server = connection.server;
    channel = new Http2Channel(server.loop(), stream);
  }

  @Override
  public void headers(@Nullable List<Field> fields, boolean last) {
    if (exchange != null) {
      channel.receiveTrailers(fields, last, exchange.body, exchange.head.bodyLength());
    } else if (fields == null) {
      refuse(HttpException.headTooLarge());
    } else {
      begin(Messages.request(fields, last), last);
    }
  }

  @Override
  public void data(ByteBuffer data, boolean last) {
    if (exchange != null) {
      channel.receive(data, last, exchange.body, exchange.head.bodyLength());
    }
  }

  @Override
  public void drained() {
    channel.drained();
  }

  @Override
  public void closed(Stream.@Nullable Reset reset) {
    connection.streams.remove(this);
    if (deadline != null) {
      deadline.clear();
      server.stalls.remove(this);
    }
    if (reset != null) {
      HttpException reason = HttpException.of(reset);
      if (reset.violation() != null) {
        server.faults.ofClient(reason);
      }
      abort(reason);
      // The connection may now be idle.
      connection.outputReady();
    }
  }

  @Override
  public void makeRoom() {
    cutOff(server.stalls.overflow());
  }

  void hurry() {
    if (exchange != null) {
      exchange.hurry();
    }
  }

  void abort(HttpException reason) {
    if (!stream.hasEnded()) {
      channel.fail(reason);
    }
    if (exchange != null && stream.hasEnded()) {
      exchange.body.fail(reason);
    } else if (exchange != null) {
      exchange.abort(reason);
    }
    if (exchange != null && !exchange.body.isComplete()) {
      // Its handler may live on for long, and nothing counts what it holds.
      exchange.body.close();
    }
  }

  /** Looks at what it waits for, after something may have moved. */
  void review() {
    if (exchange == null || stream.isClosed()) {
      return;
    }
    IncomingBody body = exchange.body;
    if (stream.hasEnded() && body.isClosed() && !body.isComplete()) {
      // Asks the client to stop sending, and to keep the response.
      stream.reset(Code.NO_ERROR);
    } else if (stream.queuedBytes() > 0 || !body.isComplete() || body.isFull()) {
      watch(exchange);
    } else if (deadline != null) {
      deadline.suspend();
      sentSeen = -1;
      server.stalls.remove(this);
    }
  }

  private void watch(Http2Exchange waiting) {
    if (deadline == null) {
      deadline = new Deadline(server.loop(), this::timedOut);
      firstWait = deadline.now();
    }
    if (stream.queuedBytes() > 0) {
      if (stream.sentBytes() != sentSeen) {
        sentSeen = stream.sentBytes();
        lastSent = deadline.now();
      }
      deadline.set(lastSent, server.sendTimeout);
    } else if (!waiting.body.isComplete()) {
      sentSeen = -1;
      deadline.set(firstWait, server.requestTimeout);
    } else {
      deadline.suspend();
    }
    long held = channel.unsentCopies() + waiting.body.heldBytes() + waiting.head.fields().bytes();
    if (channel.progress() != progressSeen || held + channel.lent().length != heldSeen) {
      progressSeen = channel.progress();
      heldSeen = held + channel.lent().length;
      server.stalls.add(this, OWN_SIZE + held, channel.lent());
    }
  }

  private void begin(Head head, boolean last) {
    Http2Exchange begun = new Http2Exchange(server, this, head);
    exchange = begun;
    if (last) {
      begun.body.complete(Fields.NONE);
    }
    try {
      begun.start(server.handler);
    } catch (HttpException unfit) {
      refuse(unfit);
      return;
    }
    if (!stream.isClosed()) {
      connection.streams.add(this);
    }
    begun.advance();
  }

  private void timedOut() {
    if (stream.queuedBytes() > 0) {
      cutOff(HttpException.notTaken(server.sendTimeout));
    } else if (exchange != null && exchange.hasResponded()) {
      cutOff(HttpException.notArrived(server.requestTimeout));
    } else {
      refuse(HttpException.notArrived(server.requestTimeout));
    }
  }

  private void refuse(HttpException fault) {
    server.faults.ofClient(fault);
    abort(fault);
    server.heads.updateDate();
    stream.sendHeaders(server.heads.fieldsOf(fault.status, Fields.NONE, 0), true);
    stream.reset(Code.NO_ERROR);
  }

  private void cutOff(HttpException fault) {
    server.faults.ofClient(fault);
    abort(fault);
    if (exchange != null) {
      exchange.body.close();
    }
    stream.reset(Code.CANCEL);
  }
}
