package dev.gyre.loop.fs;

import static dev.gyre.loop.Outcomes.reasonOf;
import static dev.gyre.loop.Outcomes.resultOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Promise;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class DirectoriesTest {
  @TempDir Path folder;

  @LoopTest
  void listsEntriesByNameWithTheirTypes(EventLoop loop) throws Exception {
    Files.createFile(folder.resolve(".a file"));
    Files.createSymbolicLink(folder.resolve("link"), Files.createDirectory(folder.resolve("dir")));
    Path fifo = Fifos.make(folder);
    List<DirectoryEntry> entries = resultOf(loop.files().readdir(folder));
    assertThat(entries)
        .extracting(DirectoryEntry::name, DirectoryEntry::type)
        .containsExactly(
            tuple(".a file", FileType.REGULAR),
            tuple("dir", FileType.DIRECTORY),
            tuple("fifo", FileType.FIFO),
            tuple("link", FileType.SYMBOLIC_LINK));
    assertThat(entries.get(2).path()).isEqualTo(fifo);
    assertThat(resultOf(loop.files().readdir(folder, 4))).hasSize(4);
    assertThat(reasonOf(loop.files().readdir(folder, 3))).hasMessageStartingWith("EFBIG");
    assertThat(resultOf(loop.files().readdir(folder.resolve("link"), 0))).isEmpty();
    assertThat(reasonOf(loop.files().readdir(fifo)))
        .hasMessage("ENOTDIR: not a directory, opendir '%s'", fifo);
    assertThat(reasonOf(loop.files().readdir(folder.resolve("absent"))))
        .hasMessageStartingWith("ENOENT");
  }

  @LoopTest
  void readsALargeDirectoryInBatches(EventLoop loop) throws IOException {
    List<Path> made = new ArrayList<>();
    for (int i = 0; i < 500; i++) {
      made.add(Files.createFile(folder.resolve("n".repeat(200) + i)));
    }
    AsyncDirectory directory = resultOf(loop.files().opendir(folder));
    List<DirectoryEntry> seen = new ArrayList<>();
    for (int size : new int[] {200, 200, 100, 0, 0}) {
      List<DirectoryEntry> batch = resultOf(directory.read(200));
      assertThat(batch).hasSize(size);
      seen.addAll(batch);
    }
    assertThat(seen).extracting(DirectoryEntry::path).containsExactlyInAnyOrderElementsOf(made);
    assertThat(reasonOf(directory.read(0))).isInstanceOf(IllegalArgumentException.class);
    directory.close();
    assertThat(reasonOf(directory.read(1))).hasMessageStartingWith("EBADF");
  }

  @LoopTest
  void aDirectoryLeftOpenIsClosedWithTheLoop(EventLoop loop) {
    SyncDirectory directory = loop.files().sync().opendir(folder);
    loop.close();
    assertThatThrownBy(() -> directory.read(1)).hasMessageStartingWith("EBADF");
  }

  @LoopTest
  void aDirectoryRemovedWhileOpenHasEnded(EventLoop loop) throws IOException {
    Path path = Files.createDirectory(folder.resolve("dir"));
    try (SyncDirectory directory = loop.files().sync().opendir(path)) {
      Files.delete(path);
      assertThat(directory.read(1)).isEmpty();
    }
  }

  @LoopTest
  void makesDirectories(EventLoop loop) throws IOException {
    AsyncFiles files = loop.files();
    Path deep = folder.resolve("a/b/c");
    assertThat(reasonOf(files.mkdir(deep))).hasMessageStartingWith("ENOENT");
    resultOf(
        Promise.all(loop, List.of(files.mkdirs(deep), files.mkdirs(deep), files.mkdirs(deep))));
    assertThat(deep).isDirectory();
    assertThat(reasonOf(files.mkdir(deep))).hasMessageStartingWith("EEXIST");
    Path file = Files.createFile(folder.resolve("file"));
    assertThat(reasonOf(files.mkdirs(file))).hasMessageStartingWith("EEXIST");
    assertThat(reasonOf(files.mkdirs(file.resolve("x/y")))).hasMessageStartingWith("ENOTDIR");
    Path dangling = Files.createSymbolicLink(folder.resolve("dangling"), Path.of("absent"));
    assertThat(reasonOf(files.mkdirs(dangling.resolve("x")))).hasMessageStartingWith("EEXIST");
    resultOf(files.mkdir(folder.resolve("own"), 0500));
    assertThat(files.sync().stat(folder.resolve("own")).permissions()).isEqualTo(0500);
  }

  @LoopTest
  void removesOnlyTheKindAskedFor(EventLoop loop) throws IOException {
    AsyncFiles files = loop.files();
    Path directory = Files.createDirectory(folder.resolve("dir"));
    Path file = Files.createFile(directory.resolve("file"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), directory);
    assertThat(reasonOf(files.rmdir(directory))).hasMessageStartingWith("ENOTEMPTY");
    assertThat(reasonOf(files.rmdir(file))).hasMessageStartingWith("ENOTDIR");
    assertThat(reasonOf(files.rmdir(link))).hasMessageStartingWith("ENOTDIR");
    resultOf(files.unlink(file));
    assertThat(reasonOf(files.unlink(file))).hasMessageStartingWith("ENOENT");
    assertThat(reasonOf(files.unlink(directory))).hasMessageStartingWith("EISDIR");
    resultOf(files.unlink(link));
    resultOf(files.rmdir(directory));
    assertThat(folder).isEmptyDirectory();
  }

  @LoopTest
  void temporaryNamesAreNewAndPrivate(EventLoop loop) {
    AsyncFiles files = loop.files();
    Path directory = resultOf(files.mkdtemp(folder, "job-"));
    assertThat(directory).hasParent(folder).isNotEqualTo(files.sync().mkdtemp(folder, "job-"));
    assertThat(directory.getFileName().toString()).startsWith("job-");
    assertThat(files.sync().stat(directory).permissions()).isEqualTo(0700);
    AsyncFile file = resultOf(files.mkstemp(directory, ""));
    file.write(UTF_8.encode("kept"));
    assertThat(resultOf(file.stat()).permissions()).isEqualTo(0600);
    resultOf(file.close());
    assertThat(file.path()).hasParent(directory).hasContent("kept");
    assertThat(reasonOf(files.mkdtemp(directory, "../x")))
        .isInstanceOf(IllegalArgumentException.class);
    assertThat(reasonOf(files.mkstemp(folder.resolve("absent"), "x")))
        .hasMessageStartingWith("ENOENT");
  }
}
