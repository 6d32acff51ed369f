package dev.gyre.loop.fs;

import static dev.gyre.loop.Outcomes.reasonOf;
import static dev.gyre.loop.Outcomes.resultOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.BackendKind;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Promise;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class OpenFilesTest {
  @TempDir Path folder;

  @LoopTest
  void positionalCallsLeaveThePositionAlone(EventLoop loop) throws IOException {
    Path path = Files.writeString(folder.resolve("file"), "0123456789");
    AsyncFile file = resultOf(loop.files().open(path, READ, WRITE));
    ByteBuffer buffer = ByteBuffer.allocateDirect(6);
    resultOf(file.write(bytes("ab")));
    resultOf(file.write(bytes("yz"), 8));
    assertThat(resultOf(file.read(buffer, 7))).isEqualTo(3);
    assertThat(resultOf(file.read(buffer))).isEqualTo(3);
    assertThat(resultOf(file.read(buffer))).isZero();
    assertThat(buffer.flip()).isEqualTo(bytes("7yz234"));
    assertThat(resultOf(file.read(buffer, 10))).isEqualTo(-1);
    assertThat(reasonOf(file.read(buffer, -1))).isInstanceOf(IllegalArgumentException.class);
    assertThat(resultOf(file.stat()).size()).isEqualTo(10);
    resultOf(file.fsync());
    resultOf(file.close());
  }

  @LoopTest
  void callsRunInOrderWithoutBeingAwaited(EventLoop loop) {
    Path path = folder.resolve("file");
    AsyncFile file = resultOf(loop.files().open(path, WRITE, CREATE_NEW));
    StringBuilder expected = new StringBuilder();
    for (int i = 0; i < 200; i++) {
      file.write(bytes(i + ","));
      expected.append(i).append(',');
    }
    file.close();
    assertThat(reasonOf(file.write(bytes("late")))).hasMessageStartingWith("EBADF");
    assertThat(path).hasContent(expected.toString());
  }

  @LoopTest
  void aFileCanBothReadAndAppend(EventLoop loop) throws IOException {
    Path path = Files.writeString(folder.resolve("file"), "ab");
    try (SyncFile file = loop.files().sync().open(path, READ, APPEND)) {
      ByteBuffer buffer = ByteBuffer.allocate(8);
      file.write(bytes("c"));
      file.read(buffer, 0);
      assertThat(buffer.flip()).isEqualTo(bytes("abc"));
    }
  }

  @LoopTest
  void aFileRefusesWhatItWasNotOpenedFor(EventLoop loop) throws IOException {
    Path path = Files.writeString(folder.resolve("file"), "ab");
    try (SyncFile reader = loop.files().sync().open(path);
        SyncFile writer = loop.files().sync().open(path, WRITE)) {
      assertThatThrownBy(() -> reader.write(bytes("x"))).hasMessageStartingWith("EBADF");
      assertThatThrownBy(() -> writer.read(bytes("x"))).hasMessageStartingWith("EBADF");
    }
  }

  @LoopTest
  void anInterruptedThreadCanUseAFile(EventLoop loop) throws IOException {
    Path path = Files.writeString(folder.resolve("file"), "ab");
    Thread.currentThread().interrupt();
    String text = loop.files().sync().readString(path);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(text).isEqualTo("ab");
  }

  @LoopTest
  void aClosedFileNeverReachesTheNextOwnerOfItsDescriptor(EventLoop loop) throws IOException {
    Path path = Files.writeString(folder.resolve("file"), "ab");
    SyncFile closed = loop.files().sync().open(path);
    closed.close();
    try (SyncFile next = loop.files().sync().open(path)) {
      closed.close();
      assertThatThrownBy(() -> closed.read(ByteBuffer.allocate(1))).hasMessageStartingWith("EBADF");
      assertThat(next.read(ByteBuffer.allocate(8))).isEqualTo(2);
    }
  }

  @LoopTest(simulated = false)
  void closingWaitsForAReadInFlight(EventLoop loop) throws Exception {
    Path fifo = Fifos.make(folder);
    try (SyncFile writer = loop.files().sync().open(fifo, READ, WRITE)) {
      AsyncFile reader = resultOf(loop.files().open(fifo));
      Promise<Integer> read = reader.read(ByteBuffer.allocate(8));
      Promise<Void> closed = reader.close();
      loop.files()
          .stat(fifo)
          .thenAccept(
              _ -> {
                assertThat(closed.isPending()).isTrue();
                writer.write(bytes("abc"));
              });
      assertThat(resultOf(read)).isEqualTo(3);
      resultOf(closed);
      resultOf(reader.close());
    }
  }

  @LoopTest
  void statOfAFileThatLostItsNameIsNeverThatOfAnother(EventLoop loop) throws IOException {
    Path path = Files.writeString(folder.resolve("file"), "ab");
    try (SyncFile file = loop.files().sync().open(path)) {
      Files.move(path, folder.resolve("moved"));
      Files.writeString(path, "another");
      if (loop.backend() == BackendKind.NIO) {
        assertThatThrownBy(file::stat).hasMessageStartingWith("ENOTSUP");
      } else {
        assertThat(file.stat().size()).isEqualTo(2);
      }
    }
  }

  @LoopTest
  void filesLeftOpenCloseWithTheLoop(EventLoop loop) throws IOException {
    Path path = Files.writeString(folder.resolve("file"), "ab");
    SyncFiles files = loop.files().sync();
    SyncFile forgotten = files.open(path);
    AsyncFile busy = resultOf(loop.files().open(path));
    List<Promise<?>> calls =
        List.of(busy.stat(), busy.stat(), busy.close(), loop.files().open(path));
    loop.close();
    assertThat(calls).noneMatch(Promise::isPending);
    assertThatThrownBy(forgotten::stat).hasMessageStartingWith("EBADF");
    assertThatThrownBy(() -> files.open(path)).hasMessageStartingWith("ECANCELED");
  }

  private static ByteBuffer bytes(String text) {
    return ByteBuffer.wrap(text.getBytes(UTF_8));
  }
}
