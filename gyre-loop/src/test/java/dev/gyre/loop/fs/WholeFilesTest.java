package dev.gyre.loop.fs;

import static dev.gyre.loop.Outcomes.reasonOf;
import static dev.gyre.loop.Outcomes.resultOf;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.BackendKind;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.OpenFlags;
import dev.gyre.loop.door.LoopDoor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Random;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class WholeFilesTest {
  @TempDir Path folder;

  @LoopTest
  void writesAppendsAndReads(EventLoop loop) throws IOException {
    Path file = Files.writeString(folder.resolve("a b.txt"), "longer than what replaces it");
    resultOf(loop.files().writeString(file, "héllo\r\n"));
    resultOf(loop.files().appendString(file, "😀"));
    loop.files().sync().appendBytes(file, new byte[] {(byte) 0xFF});
    assertThat(resultOf(loop.files().readString(file))).isEqualTo("héllo\r\n😀\uFFFD");
    assertThat(loop.files().sync().readBytes(file)).isEqualTo(Files.readAllBytes(file));
  }

  @LoopTest
  void anySizeComesBackWhole(EventLoop loop) {
    Path file = folder.resolve("data");
    for (int size : new int[] {0, 1, 8192, 1 << 20, (3 << 20) + 1}) {
      byte[] bytes = random(size);
      resultOf(loop.files().writeBytes(file, bytes));
      assertThat(resultOf(loop.files().readBytes(file, size))).isEqualTo(bytes);
    }
  }

  @LoopTest(simulated = false)
  void readsFilesThatClaimNoSize(EventLoop loop) throws Exception {
    assertThat(resultOf(loop.files().readString(Path.of("/proc/self/status"))))
        .contains("Threads:");
    Path fifo = Fifos.make(folder);
    byte[] bytes = random(300_000);
    loop.files().writeBytes(fifo, bytes);
    assertThat(resultOf(loop.files().readBytes(fifo))).isEqualTo(bytes);
  }

  @LoopTest
  void refusesWhatIsPastTheLimit(EventLoop loop) {
    Path sparse = folder.resolve("sparse");
    try (SyncFile file = loop.files().sync().open(sparse, WRITE, CREATE)) {
      file.write(ByteBuffer.allocate(1), 1 << 30);
    }
    assertThat(reasonOf(loop.files().readBytes(sparse)))
        .hasMessage("EFBIG: file too large, read '%s'", sparse);
    assertThat(reasonOf(loop.files().readBytes(Path.of("/dev/zero"), 100_000)))
        .hasMessageStartingWith("EFBIG");
  }

  @LoopTest
  void errorsNameTheCodeTheCallAndThePath(EventLoop loop) throws IOException {
    AsyncFiles files = loop.files();
    Path file = Files.createFile(folder.resolve("file"));
    Path cycle = Files.createSymbolicLink(folder.resolve("cycle"), Path.of("cycle"));
    assertThat(reasonOf(files.readString(Path.of("absent.txt"))))
        .hasMessage("ENOENT: no such file or directory, open 'absent.txt'");
    assertFails(files.readBytes(folder), ErrorCode.EISDIR, "read");
    assertFails(files.writeString(folder, ""), ErrorCode.EISDIR, "open");
    assertFails(files.readBytes(file.resolve("below")), ErrorCode.ENOTDIR, "open");
    ErrorCode belowAFile = loop.backend() == BackendKind.NIO ? ErrorCode.ENOENT : ErrorCode.ENOTDIR;
    assertFails(files.stat(file.resolve("below")), belowAFile, "stat");
    assertFails(files.open(file, WRITE, CREATE_NEW), ErrorCode.EEXIST, "open");
    assertFails(files.stat(cycle), ErrorCode.ELOOP, "stat");
    assertFails(files.open(cycle, LinkOption.NOFOLLOW_LINKS), ErrorCode.ELOOP, "open");
    assertFails(files.stat(folder.resolve("x".repeat(300))), ErrorCode.ENAMETOOLONG, "stat");
    assertFails(files.writeString(Path.of("/dev/full"), "x"), ErrorCode.ENOSPC, "write");
  }

  @LoopTest
  void badArgumentsHarmNoFile(EventLoop loop) throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "kept");
    assertThat(reasonOf(loop.files().writeBytes(file, null)))
        .isInstanceOf(NullPointerException.class);
    assertThat(reasonOf(loop.files().open(file, TRUNCATE_EXISTING))).hasMessageContaining("WRITE");
    assertThat(reasonOf(loop.files().open(file, DELETE_ON_CLOSE)))
        .hasMessageContaining("DELETE_ON_CLOSE");
    FileCalls calls = LoopDoor.forHandles(loop).backend().files();
    assertThatThrownBy(() -> calls.open(file + "\0.png", OpenFlags.WRONLY | OpenFlags.TRUNC, 0))
        .hasMessageStartingWith("EINVAL");
    assertThat(file).hasContent("kept");
  }

  @LoopTest
  void statAgreesWithTheJdk(EventLoop loop) throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "12345");
    Path link = Files.createSymbolicLink(folder.resolve("link"), file);
    Instant modified = Instant.parse("2001-02-03T04:05:06.123456Z");
    Files.setLastModifiedTime(file, FileTime.from(modified));
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));

    FileStatus status = resultOf(loop.files().stat(link));
    assertThat(status.type()).isEqualTo(FileType.REGULAR);
    assertThat(status.size()).isEqualTo(5);
    assertThat(status.permissions()).isEqualTo(0640);
    assertThat(status.modified()).isEqualTo(modified);
    assertThat(Files.readAttributes(file, "unix:dev,ino,uid,gid,nlink"))
        .containsEntry("dev", status.device())
        .containsEntry("ino", status.inode())
        .containsEntry("uid", (int) status.userId())
        .containsEntry("gid", (int) status.groupId())
        .containsEntry("nlink", (int) status.links());
    // A simulation shows no real time that restoring a file would move.
    assertThat(FileTime.from(status.changed()))
        .isEqualTo(
            Files.getAttribute(
                file, loop.backend() == BackendKind.SIM ? "lastModifiedTime" : "unix:ctime"));
    assertThat(resultOf(loop.files().lstat(link)).type()).isEqualTo(FileType.SYMBOLIC_LINK);
    assertThat(loop.files().sync().stat(Path.of("")).type()).isEqualTo(FileType.DIRECTORY);
  }

  private static void assertFails(Promise<?> call, ErrorCode code, String syscall) {
    assertThat(reasonOf(call))
        .isInstanceOfSatisfying(
            SystemException.class,
            error -> {
              assertThat(error.code()).as("%s", error.getCause()).isEqualTo(code);
              assertThat(error.syscall()).isEqualTo(syscall);
              assertThat(error.path()).isPresent();
            });
  }

  private static byte[] random(int size) {
    byte[] bytes = new byte[size];
    new Random(size).nextBytes(bytes);
    return bytes;
  }
}
