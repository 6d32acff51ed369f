package dev.gyre.loop.fs;

import static dev.gyre.loop.Outcomes.reasonOf;
import static dev.gyre.loop.Outcomes.resultOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.loop.BackendKind;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Promise;
import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class AttributesTest {
  @TempDir Path folder;

  private static final Instant EARLY = Instant.parse("2001-02-03T04:05:06.123456789Z");
  private static final Instant LATE = Instant.parse("2011-02-03T04:05:06Z");

  @LoopTest
  void setsPermissions(EventLoop loop) {
    AsyncFiles files = loop.files();
    Path path = folder.resolve("file");
    AsyncFile file = resultOf(files.open(path, 0400, WRITE, CREATE));
    assertThat(files.sync().stat(path).permissions()).isEqualTo(0400);
    assertThat(reasonOf(files.access(path, AccessMode.EXECUTE))).hasMessageStartingWith("EACCES");
    resultOf(files.chmod(path, 01751));
    resultOf(files.access(path, AccessMode.READ, AccessMode.EXECUTE));
    assertThat(files.sync().stat(path).permissions()).isEqualTo(01751);
    resultOf(file.chmod(0640));
    assertThat(files.sync().stat(path).permissions()).isEqualTo(0640);
    assertThat(reasonOf(files.chmod(path, 010000))).isInstanceOf(IllegalArgumentException.class);
    assertThat(reasonOf(files.chmod(folder.resolve("absent"), 0))).hasMessageStartingWith("ENOENT");
    file.close();
    assertThat(reasonOf(file.chmod(0))).hasMessageStartingWith("EBADF");
  }

  @LoopTest
  void setsOwners(EventLoop loop) throws IOException {
    AsyncFiles files = loop.files();
    Path path = Files.createFile(folder.resolve("file"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), path);
    resultOf(files.chown(path, files.sync().stat(path).userId(), -1));
    assertThat(reasonOf(files.chown(path, 1L << 32, 0)))
        .isInstanceOf(IllegalArgumentException.class);
    assumeTrue(files.sync().stat(path).userId() == 0, "only root can give a file away");
    resultOf(files.chown(link, 11, 12));
    resultOf(files.lchown(link, 21, 22));
    resultOf(resultOf(files.open(path)).chown(-1, 13));
    assertThat(List.of(files.sync().stat(path), files.sync().lstat(link)))
        .extracting(FileStatus::userId, FileStatus::groupId)
        .containsExactly(tuple(11L, 13L), tuple(21L, 22L));
  }

  @LoopTest
  void setsTimes(EventLoop loop) throws IOException {
    AsyncFiles files = loop.files();
    Path path = Files.createFile(folder.resolve("file"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), path);
    resultOf(files.utimes(link, EARLY, LATE));
    resultOf(files.lutimes(link, LATE, EARLY));
    assertThat(List.of(files.sync().stat(path), files.sync().lstat(link)))
        .extracting(FileStatus::accessed, FileStatus::modified)
        .containsExactly(tuple(EARLY, LATE), tuple(LATE, EARLY));
    resultOf(resultOf(files.open(path)).utimes(null, Instant.EPOCH));
    assertThat(files.sync().stat(path))
        .extracting(FileStatus::accessed, FileStatus::modified)
        .containsExactly(EARLY, Instant.EPOCH);
  }

  @LoopTest
  void truncatesBothWaysAndKeepsThePosition(EventLoop loop) throws IOException {
    Path path = Files.writeString(folder.resolve("file"), "0123456789");
    resultOf(loop.files().truncate(path, 3));
    resultOf(loop.files().truncate(path, 5));
    assertThat(path).hasContent("012\0\0");
    AsyncFile file = resultOf(loop.files().open(path, WRITE));
    file.write(UTF_8.encode("abc"));
    file.truncate(1);
    file.write(UTF_8.encode("d"));
    resultOf(file.fdatasync());
    assertThat(path).hasContent("a\0\0d");
    assertThat(reasonOf(file.truncate(-1))).isInstanceOf(IllegalArgumentException.class);
  }

  @LoopTest
  void describesTheFileSystem(EventLoop loop) throws IOException {
    FileSystemStatus status = resultOf(loop.files().statfs(folder));
    assertThat(status.totalBytes()).isEqualTo(Files.getFileStore(folder).getTotalSpace());
    assertThat(status.blockSize()).isEqualTo(Files.getFileStore(folder).getBlockSize());
    assertThat(status.availableBytes()).isBetween(1L, status.totalBytes());
    assertThat(resultOf(loop.files().statfs(Path.of("/proc"))).type())
        .isEqualTo(loop.backend() == BackendKind.NIO ? 0 : 0x9FA0);
    assertThat(reasonOf(loop.files().statfs(folder.resolve("absent"))))
        .hasMessageStartingWith("ENOENT");
  }

  @LoopTest
  void nioSaysWhatItCannotDo(EventLoop loop) throws Exception {
    Path path = folder.resolve("file");
    AsyncFile file = resultOf(loop.files().open(path, APPEND, CREATE));
    Files.delete(path);
    Path fifo = Fifos.make(folder);
    List<Supplier<Promise<?>>> calls =
        List.of(
            () -> file.chmod(0600),
            () -> file.truncate(9),
            () -> loop.files().utimes(fifo, EARLY, LATE));
    for (Supplier<Promise<?>> call : calls) {
      if (loop.backend() == BackendKind.NIO) {
        assertThat(reasonOf(call.get())).hasMessageStartingWith("ENOTSUP");
      } else {
        resultOf(call.get());
      }
    }
  }
}
