package dev.gyre.loop.fs;

import static dev.gyre.loop.Outcomes.reasonOf;
import static dev.gyre.loop.Outcomes.resultOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.ByteSink;
import dev.gyre.loop.io.ByteSource;
import dev.gyre.loop.io.Streams;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class FileStreamsTest {
  @TempDir Path folder;

  @LoopTest
  void pipesOneFileIntoAnotherAndClosesBoth(EventLoop loop) throws IOException {
    byte[] bytes = new byte[1_000_003];
    new Random(1).nextBytes(bytes);
    AsyncFile from = resultOf(loop.files().open(Files.write(folder.resolve("from"), bytes)));
    AsyncFile to = create(loop);
    ByteSource source = from.asSource();
    assertThat(resultOf(Streams.pipe(loop, source, to.asSink()))).isEqualTo(bytes.length);
    assertThat(to.path()).hasBinaryContent(bytes);
    assertThat(resultOf(source.read())).isNull();
    assertThat(reasonOf(from.stat())).hasMessageStartingWith("EBADF");
    assertThat(reasonOf(to.stat())).hasMessageStartingWith("EBADF");
  }

  @LoopTest
  void readsNoFurtherThanItIsAsked(EventLoop loop) throws IOException {
    AsyncFile file =
        resultOf(loop.files().open(Files.write(folder.resolve("from"), new byte[200_000])));
    ByteSource source = file.asSource();
    int first = resultOf(source.read()).remaining();
    assertThat(resultOf(file.read(ByteBuffer.allocate(200_000))))
        .isEqualTo(200_000 - first)
        .isPositive();
    source.close();
    assertThat(reasonOf(source.read())).hasMessageStartingWith("EBADF");
  }

  @LoopTest
  void readsARangeAndKeepsWhatACancelledReadGot(EventLoop loop) throws IOException {
    Path path = Files.writeString(folder.resolve("from"), "0123456789");
    ByteSource source = resultOf(loop.files().open(path)).asSource(2, 5);
    Promise<ByteBuffer> cancelled = source.read();
    Promise<ByteBuffer> second = source.read();
    assertThat(cancelled.cancel()).isTrue();
    assertThat(reasonOf(second)).isInstanceOf(IllegalStateException.class);
    assertThat(resultOf(source.read())).isEqualTo(UTF_8.encode("23456"));
    assertThat(resultOf(source.read())).isNull();
  }

  @LoopTest
  void aFailedReadClosesTheFile(EventLoop loop) {
    AsyncFile directory = resultOf(loop.files().open(folder));
    assertThat(reasonOf(directory.asSource().read())).hasMessageStartingWith("EISDIR");
    assertThat(reasonOf(directory.stat())).hasMessageStartingWith("EBADF");
  }

  @LoopTest
  void theSentBufferIsFreeAtOnce(EventLoop loop) {
    AsyncFile file = create(loop);
    ByteSink sink = file.asSink();
    ByteBuffer buffer = ByteBuffer.allocate(1);
    for (byte letter : "abc".getBytes(UTF_8)) {
      sink.send(buffer.put(0, letter));
    }
    resultOf(sink.finish());
    assertThat(file.path()).hasContent("abc");
    assertThat(reasonOf(sink.send(buffer))).hasMessageStartingWith("EPIPE");
  }

  @LoopTest
  void aSenderThatNeverWaitsIsRefusedAndLeavesNoGap(EventLoop loop) {
    AsyncFile file = create(loop);
    ByteSink sink = file.asSink();
    sink.send(UTF_8.encode("a"));
    assertThat(reasonOf(sink.send(ByteBuffer.allocate(64 << 20))))
        .hasMessageStartingWith("ENOBUFS");
    assertThat(reasonOf(sink.send(UTF_8.encode("b")))).hasMessageStartingWith("ENOBUFS");
    assertThat(reasonOf(sink.finish())).hasMessageStartingWith("ENOBUFS");
    assertThat(file.path()).hasContent("a");
  }

  @LoopTest
  void finishReportsAFailedWrite(EventLoop loop) throws IOException {
    ByteSink sink =
        resultOf(loop.files().open(Files.createFile(folder.resolve("read-only")))).asSink();
    Throwable failure = reasonOf(sink.send(UTF_8.encode("a")));
    assertThat(failure).hasMessageStartingWith("EBADF");
    assertThat(reasonOf(sink.finish())).isSameAs(failure);
  }

  @LoopTest
  void closingDiscardsWhatWaits(EventLoop loop) {
    AsyncFile file = create(loop);
    ByteSink sink = file.asSink();
    file.stat();
    Promise<Void> waiting = sink.send(UTF_8.encode("a"));
    sink.close();
    assertThat(reasonOf(waiting)).hasMessageStartingWith("ECANCELED");
    assertThat(file.path()).isEmptyFile();
    assertThat(reasonOf(file.stat())).hasMessageStartingWith("EBADF");
  }

  private AsyncFile create(EventLoop loop) {
    return resultOf(loop.files().open(folder.resolve("to"), WRITE, CREATE_NEW));
  }
}
