package dev.gyre.node.dns;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.Timeout;
import dev.gyre.loop.net.TcpSocket;
import dev.gyre.loop.net.UdpSocket;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Header;
import org.xbill.DNS.Message;
import org.xbill.DNS.Record;

/**
 * One question, put to each server in turn until one answers: by UDP, from a port of its own, and
 * by TCP if the answer does not fit.
 */
public final class Query {
  /**
   * Whom to ask, and how patiently.
   *
   * @param timeoutMillis for a server in the first round; it doubles with each round
   * @param rounds how many times to go through the servers
   */
  public record Terms(
      List<InetSocketAddress> servers,
      InetAddress localIpv4,
      InetAddress localIpv6,
      long timeoutMillis,
      long maxTimeoutMillis,
      int rounds) {}

  private static final int LENGTH_BYTES = 2;
  private static final int MAX_MESSAGE_BYTES = 65_535;

  private final EventLoop loop;
  private final Terms terms;
  private final Message question;
  private final Deferred<Message> answer;

  /** What the present attempt has opened. */
  private final List<Runnable> releases = new ArrayList<>();

  private long attempts;

  public Query(EventLoop loop, Terms terms, Record asked) {
    this.loop = loop;
    this.terms = terms;
    question = Message.newQuery(asked);
    answer = new Deferred<>(loop);
  }

  /** The promise is rejected with a {@link QueryException}. */
  public Promise<Message> start() {
    tryNext("ENOSERVER");
    return answer.promise();
  }

  public void cancel() {
    fail("ECANCELLED");
  }

  private void tryNext(String lastFailure) {
    int count = terms.servers.size();
    if (attempts >= (long) count * terms.rounds) {
      fail(lastFailure);
      return;
    }
    endAttempt();
    InetSocketAddress server = terms.servers.get((int) (attempts % count));
    long patience = terms.timeoutMillis << Math.min(attempts / count, Integer.SIZE - 1);
    attempts++;
    after(Math.min(patience, terms.maxTimeoutMillis), () -> tryNext("ETIMEOUT"));
    try {
      askByUdp(server);
    } catch (SystemException _) {
      after(1, this::refused);
    }
  }

  private void askByUdp(InetSocketAddress server) {
    UdpSocket socket = UdpSocket.bind(loop, localFor(server));
    releases.add(socket::close);
    socket
        .connect(server)
        .onError(_ -> refused())
        .onMessage(datagram -> received(datagram.data(), server))
        .send(ByteBuffer.wrap(question.toWire()))
        .then(_ -> true, _ -> refusedUnless(socket.isClosed()));
  }

  private void askByTcp(InetSocketAddress server) {
    endAttempt();
    after(Math.min(terms.timeoutMillis, terms.maxTimeoutMillis), () -> tryNext("ETIMEOUT"));
    long attempt = attempts;
    Promise<TcpSocket> connecting = TcpSocket.connect(loop, server, localFor(server));
    releases.add(connecting::cancel);
    connecting.then(
        socket -> {
          if (isOver(attempt)) {
            socket.close();
          } else {
            exchange(socket);
          }
          return true;
        },
        _ -> refusedUnless(isOver(attempt)));
  }

  private void exchange(TcpSocket socket) {
    releases.add(socket::close);
    ByteBuffer reply = ByteBuffer.allocate(LENGTH_BYTES + MAX_MESSAGE_BYTES);
    socket
        .onError(_ -> refused())
        .onEnd(this::refused)
        .onData(
            data -> {
              reply.put(data.limit(Math.min(data.limit(), data.position() + reply.remaining())));
              int length = Short.toUnsignedInt(reply.getShort(0));
              if (reply.position() >= LENGTH_BYTES + length) {
                socket.close();
                received(reply.slice(LENGTH_BYTES, length), null);
              }
            });
    byte[] wire = question.toWire();
    ByteBuffer framed = ByteBuffer.allocate(LENGTH_BYTES + wire.length);
    socket.write(framed.putShort((short) wire.length).put(wire).flip());
  }

  /**
   * What answers another question is ignored. Only a reply by UDP has a {@code server} to retry.
   */
  private void received(ByteBuffer data, @Nullable InetSocketAddress server) {
    byte[] wire = new byte[data.remaining()];
    data.get(wire);
    try {
      if (wire.length < Header.LENGTH) {
        return;
      }
      Header header = new Header(wire);
      if (header.getID() != question.getHeader().getID()) {
        return;
      }
      if (header.getFlag(Flags.TC) && server != null) {
        askByTcp(server);
        return;
      }
      Message reply = new Message(wire);
      if (question.getQuestion().equals(reply.getQuestion())) {
        endAttempt();
        answer.resolve(reply);
      }
    } catch (IOException | IllegalArgumentException _) {
      fail("EBADRESP");
    }
  }

  private void refused() {
    tryNext("ECONNREFUSED");
  }

  private boolean refusedUnless(boolean outdated) {
    if (!outdated) {
      refused();
    }
    return outdated;
  }

  private boolean isOver(long attempt) {
    return attempt != attempts || !answer.promise().isPending();
  }

  private void fail(String code) {
    endAttempt();
    answer.reject(new QueryException(code));
  }

  private void after(long millis, Runnable action) {
    Timeout timeout = loop.setTimeout(action, millis);
    releases.add(timeout::clear);
  }

  private void endAttempt() {
    releases.forEach(Runnable::run);
    releases.clear();
  }

  private InetSocketAddress localFor(InetSocketAddress server) {
    boolean ipv6 = server.getAddress() instanceof Inet6Address;
    return new InetSocketAddress(ipv6 ? terms.localIpv6 : terms.localIpv4, 0);
  }
}
