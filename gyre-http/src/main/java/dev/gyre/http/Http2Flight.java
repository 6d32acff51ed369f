package dev.gyre.http;

import dev.gyre.http.h2.Code;
import dev.gyre.http.h2.Field;
import dev.gyre.http.h2.Messages;
import dev.gyre.http.h2.Stream;
import dev.gyre.http.wire.Fields;
import dev.gyre.http.wire.Head;
import dev.gyre.http.wire.KnownField;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** A client's call on one stream of HTTP/2. */
final class Http2Flight implements Stream.Listener, IncomingBody.Supply {
  private static final int MOST_REFUSALS = 3;

  private final Http2ClientConnection connection;
  private final HttpClient client;
  private final Call call;
  private final boolean onReusedConnection;
  private final Upload upload;
  private final Deadline deadline;

  /**
   * Null while a file that is to be sent is opened: streams must start in the order of their ids.
   */
  private @Nullable Http2Channel channel;

  private @Nullable ClientResponse response;
  private long progressSeen = -1;
  private int interimResponses;
  private boolean awaitsResponse;
  private boolean landed;

  Http2Flight(Http2ClientConnection connection, Call call, boolean onReusedConnection) {
    this.connection = connection;
    this.call = call;
    this.onReusedConnection = onReusedConnection;
    client = connection.client;
    upload = new Upload(client.loop, this::sendHead, call.request);
    deadline = new Deadline(client.loop, this::timedOut);
  }

  void start() {
    call.withdrawBy(() -> cancel(null));
    var _ =
        upload
            .start()
            .recover(
                reason -> {
                  cancel(reason);
                  return null;
                });
  }

  @Override
  public void headers(@Nullable List<Field> fields, boolean last) {
    if (response != null && channel != null) {
      channel.receiveTrailers(fields, last, response.body, announced(response));
    } else if (fields == null) {
      cancel(HttpException.headTooLarge());
    } else {
      takeHead(Messages.response(fields, last, isHead()), last);
    }
  }

  @Override
  public void data(ByteBuffer data, boolean last) {
    if (response == null || channel == null) {
      throw Messages.dataBeforeHead();
    }
    channel.receive(data, last, response.body, announced(response));
  }

  @Override
  public void drained() {
    if (channel != null) {
      channel.drained();
    }
  }

  @Override
  public void closed(Stream.@Nullable Reset reset) {
    if (landed) {
      return;
    }
    land();
    if (reset != null) {
      boolean unseen = reset.byPeer() && reset.code() == Code.REFUSED_STREAM && response == null;
      if (unseen && call.request.hasRepeatableBody() && ++call.refusals <= MOST_REFUSALS) {
        connection.pool.resubmit(call);
      } else {
        fail(HttpException.of(reset));
      }
    }
    connection.pool.dispatch();
  }

  @Override
  public void bodyWanted(IncomingBody body) {
    if (channel != null && !landed) {
      channel.grantFor(body);
      deadline.set(deadline.now(), client.stallTimeout);
    }
  }

  @Override
  public void bodyClosed(IncomingBody body) {
    if (!body.isComplete()) {
      cancel(null);
    }
  }

  /** A server may close an idle connection at any time, so a request can be lost with no fault. */
  void lost(RuntimeException reason) {
    land();
    if (onReusedConnection && response == null && call.request.canBeRepeated()) {
      connection.pool.resubmit(call);
    } else {
      fail(reason);
    }
  }

  /** Sets the time limit for whatever it now waits for. */
  void review() {
    if (channel == null || landed) {
      return;
    }
    Stream stream = channel.stream;
    if (isInVain()) {
      cancel(null);
    } else if (response == null && stream.hasEnded()) {
      if (!awaitsResponse) {
        awaitsResponse = true;
        deadline.set(deadline.now(), client.responseTimeout);
      }
    } else if (stream.queuedBytes() == 0 && (response == null || response.body.isComplete())) {
      // It waits for the request's own source.
      deadline.suspend();
      progressSeen = -1;
    } else if (channel.progress() != progressSeen) {
      progressSeen = channel.progress();
      deadline.set(deadline.now(), client.stallTimeout);
    }
  }

  private BodyChannel sendHead(ClientRequest request, long framing, byte @Nullable [] whole) {
    List<Field> fields = new ArrayList<>();
    fields.add(new Field(":method", request.method()));
    fields.add(new Field(":scheme", request.origin.secure() ? "https" : "http"));
    fields.add(new Field(":authority", request.authority()));
    fields.add(new Field(":path", request.target));
    Messages.append(request.headers().fields.without(KnownField.HOST), fields);
    if (framing >= 0) {
      fields.add(new Field("content-length", Long.toString(framing)));
    }
    Http2Channel opened = new Http2Channel(client.loop, connection.session.open(_ -> this));
    channel = opened;
    opened.stream.sendHeaders(fields, whole != null && whole.length == 0);
    if (whole != null && whole.length > 0) {
      opened.lend(ByteBuffer.wrap(whole));
      opened.end(Fields.NONE);
    }
    return opened;
  }

  private void takeHead(Head head, boolean last) {
    int status = head.line().status();
    if (status < 200) {
      Messages.checkInterim(++interimResponses);
      if (status == 100) {
        upload.proceed();
      }
      return;
    }
    upload.withholdBody();
    IncomingBody body = new IncomingBody(client.loop, this);
    response = new ClientResponse(call.request.uri(), head, body, client.maxBodySize, null);
    awaitsResponse = false;
    progressSeen = -1;
    if (last) {
      body.complete(Fields.NONE);
    }
    call.answer(response);
  }

  /** As in HTTP/1.1, only a 2xx lets the rest of the request follow its response. */
  private boolean isInVain() {
    return response != null
        && response.body.isComplete()
        && !upload.isComplete()
        && (response.status() >= 300 || !upload.isUnderWay());
  }

  private long announced(ClientResponse received) {
    return isHead() ? 0 : received.head.bodyLength();
  }

  private boolean isHead() {
    return call.request.method().equals("HEAD");
  }

  private void timedOut() {
    cancel(
        awaitsResponse
            ? HttpException.noResponse(client.responseTimeout)
            : HttpException.stalled(client.stallTimeout));
  }

  /** Resets the stream, and tells the call why, unless that has given up itself. */
  private void cancel(@Nullable Throwable reason) {
    if (landed) {
      return;
    }
    land();
    if (channel != null) {
      channel.fail(new CancellationException("The request has ended"));
      channel.stream.reset(Code.CANCEL);
    }
    if (reason != null) {
      call.fail(reason);
    }
    connection.pool.dispatch();
  }

  private void fail(RuntimeException reason) {
    if (channel != null) {
      channel.fail(reason);
    }
    call.fail(reason);
  }

  private void land() {
    landed = true;
    deadline.clear();
    upload.stop();
    connection.landed(this);
  }
}
