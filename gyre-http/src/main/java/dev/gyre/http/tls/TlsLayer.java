package dev.gyre.http.tls;

import dev.gyre.http.tls.wire.Ciphertext;
import dev.gyre.http.tls.wire.Records;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.Timer;
import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.io.StreamHandle;
import dev.gyre.loop.spi.HandleHost;
import dev.gyre.loop.spi.Layer;
import java.nio.ByteBuffer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * The reads and writes of an established session.
 *
 * <p>It reads ahead until it holds some plaintext, whether or not that is wanted yet. A session
 * ticket that was left in the kernel would turn a later close into a reset.
 */
final class TlsLayer implements Layer {
  private final Records records;
  private final StreamHandle transport;
  private final HandleHost services;

  private ChannelOperation.@Nullable Read read;
  private ChannelOperation.@Nullable Write write;
  private @Nullable ByteBuffer plaintext;
  private boolean inputEnded;
  private @Nullable SystemException failure;
  private BooleanSupplier allowsHalfOpen = () -> false;
  private boolean transportHasEnded;
  private @Nullable Timer halfCloseWait;

  /** The reader was told of an end whose alert is still unread. */
  private boolean endTakenOnTrust;

  /** How much of the coming write is already encrypted, and waits in the transport. */
  private int encryptedAhead;

  TlsLayer(Records records, StreamHandle transport) {
    this.records = records;
    this.transport = transport;
    services = LoopDoor.forHandles(transport.loop());
  }

  void start(BooleanSupplier allowsHalfOpen) {
    this.allowsHalfOpen = allowsHalfOpen;
    transport.removeListeners();
    transport.onData(this::received).onEnd(this::transportEnded).onError(this::transportFailed);
    decrypt();
  }

  @Override
  public void submit(ChannelOperation operation) {
    if (operation instanceof ChannelOperation.Read wanted) {
      read = wanted;
      if (hasNews()) {
        services.inPendingPhase(this::completeRead);
      } else {
        transport.resume();
      }
    } else {
      write = (ChannelOperation.Write) operation;
      write.data.position(write.data.position() + encryptedAhead);
      awaitFlush();
    }
  }

  @Override
  public void cancel(ChannelOperation operation) {
    if (operation.inbound) {
      read = null;
    } else {
      write = null;
    }
  }

  @Override
  public int tryWrite(ByteBuffer data) {
    ByteBuffer rest = data.slice();
    int taken = 0;
    while (rest.hasRemaining() && records.isFlushed()) {
      encrypt(rest);
      taken = records.isFlushed() ? rest.position() : taken;
    }
    encryptedAhead = rest.position() - taken;
    return taken;
  }

  @Override
  public void shutdownOutput(Consumer<@Nullable SystemException> done) {
    records.closeOutput();
    confirmEnd();
    SystemException lateFault = endTakenOnTrust && !inputEnded ? failure : null;
    transport.end(error -> done.accept(lateFault != null ? lateFault : error));
    if (read != null) {
      services.inPendingPhase(this::completeRead);
    }
  }

  @Override
  public void close() {
    read = null;
    write = null;
    plaintext = null;
    stopWaiting();
    transport.close();
  }

  private void received(ByteBuffer data) {
    if (records.hasUnreadAlert()) {
      // Nothing follows a true end.
      transport.pause();
      confirmEnd();
    } else {
      records.inbound.append(data);
      decrypt();
    }
    completeRead();
  }

  private void decrypt() {
    ByteBuffer arrived = records.inbound.bytes();
    // Until a record is whole, the engine only checks its header.
    ByteBuffer into =
        ByteBuffer.allocate(Ciphertext.startsWithWholeRecord(arrived) ? arrived.remaining() : 0);
    try {
      records.decrypt(into);
      inputEnded = records.hasPeerClosed();
    } catch (SSLException error) {
      protocolFailed(error, "read");
    }
    plaintext = into.position() > 0 ? into.flip() : null;
    if (read == null ? hasNews() : inputEnded || failure != null) {
      transport.pause();
    }
  }

  private void transportEnded() {
    transportHasEnded = true;
    inputEnded |= failure == null;
    completeRead();
  }

  private void transportFailed(SystemException error) {
    failure = failure != null ? failure : error;
    completeRead();
  }

  private boolean hasNews() {
    return plaintext != null || inputEnded || failure != null;
  }

  private void completeRead() {
    ChannelOperation.Read done = read;
    if (done != null && hasNews() && (plaintext != null || settleEnd())) {
      done.data = plaintext == null ? null : plaintext.asReadOnlyBuffer();
      done.error = plaintext == null && !inputEnded ? failure : null;
      read = null;
      plaintext = null;
      try {
        done.completion.run();
      } finally {
        done.data = null;
      }
    }
  }

  /**
   * Reading TLS 1.2's alert ends the output, so one that may still be needed takes the end on trust
   * until it has ended too. Returns false while a server waits to see if it may be.
   */
  private boolean settleEnd() {
    if (!records.hasUnreadAlert()) {
      return true;
    }
    boolean isServer = !records.engine.getUseClientMode();
    if (allowsHalfOpen.getAsBoolean() || write != null || (isServer && transportHasEnded)) {
      stopWaiting();
      endTakenOnTrust = true;
    } else if (!isServer || failure != null) {
      confirmEnd();
    } else {
      if (halfCloseWait == null) {
        halfCloseWait = transport.loop().timer(this::waitedInVain).start(Records.HALF_CLOSE_WAIT);
        transport.resume();
      }
      return false;
    }
    return true;
  }

  private void waitedInVain() {
    stopWaiting();
    if (write == null) {
      confirmEnd();
    }
    completeRead();
  }

  private void confirmEnd() {
    stopWaiting();
    try {
      records.confirmEnd();
    } catch (SSLException error) {
      inputEnded = false;
      protocolFailed(error, "read");
    }
  }

  private void stopWaiting() {
    if (halfCloseWait != null) {
      halfCloseWait.close();
      halfCloseWait = null;
    }
  }

  private void encrypt(ByteBuffer data) {
    if (failure != null) {
      throw failure;
    }
    try {
      records.encrypt(data);
    } catch (SSLException error) {
      throw protocolFailed(error, "write");
    }
  }

  private void awaitFlush() {
    transport.write(ByteBuffer.allocate(0), this::flushed);
  }

  private void flushed(@Nullable SystemException error) {
    ChannelOperation.Write current = write;
    if (current == null) {
      return;
    }
    current.error = error;
    if (error == null && current.data.hasRemaining()) {
      try {
        do {
          encrypt(current.data);
        } while (current.data.hasRemaining() && records.isFlushed());
        awaitFlush();
        return;
      } catch (SystemException refusal) {
        current.error = refusal;
      }
    }
    write = null;
    encryptedAhead = 0;
    current.completion.run();
  }

  private SystemException protocolFailed(SSLException cause, String syscall) {
    records.closeOutput();
    failure = new SystemException(ErrorCode.EPROTO, syscall);
    failure.initCause(cause);
    return failure;
  }
}
