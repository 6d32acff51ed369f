package dev.gyre.loop.fs;

import static dev.gyre.loop.Outcomes.reasonOf;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.BackendKind;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Promise;
import dev.gyre.loop.backend.WatchCalls;
import dev.gyre.loop.backend.readiness.QueuedWatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class FileWatcherTest {
  @TempDir Path folder;

  private static final int BURST = 2000;
  private static final Duration OFTEN = Duration.ofMillis(1);

  private final List<String> seen = new ArrayList<>();

  @LoopTest(simulated = false)
  void reportsTheEntriesOfADirectoryAndThenItsEnd(EventLoop loop) throws IOException {
    Path directory = Files.createDirectory(folder.resolve("dir"));
    FileWatcher watcher = loop.files().watch(directory, this::note);
    Path first = Files.createFile(directory.resolve("a"));
    Files.writeString(first, "text", APPEND);
    Files.delete(Files.move(first, directory.resolve("b")));
    Files.delete(directory);
    loop.run();
    assertThat(seen)
        .containsExactly(
            "CREATED dir/a",
            "MODIFIED dir/a",
            "DELETED dir/a",
            "CREATED dir/b",
            "DELETED dir/b",
            "DELETED dir");
    assertThat(watcher.isClosed()).isTrue();
  }

  @LoopTest(simulated = false)
  void followsAFileThatAnEditorReplaces(EventLoop loop) throws IOException {
    Path file = Files.createFile(folder.resolve("file"));
    try (var _ = loop.files().watch(file, this::note)) {
      Files.move(
          Files.writeString(folder.resolve("draft"), "new"), file, StandardCopyOption.ATOMIC_MOVE);
      Files.writeString(file, "er", APPEND);
      runUntil(loop, () -> seen.size() == 2);
    }
    assertThat(seen).containsExactly("CREATED file", "MODIFIED file");
  }

  @LoopTest(simulated = false)
  void watchersOfOneDirectoryAreIndependent(EventLoop loop) throws IOException {
    Path file = Files.createFile(folder.resolve("file"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), file);
    List<Throwable> thrown = new ArrayList<>();
    loop.onUncaughtException(thrown::add);
    FileWatcher closed = loop.files().watch(folder, this::note);
    try (var _ =
            loop.files()
                .watch(
                    folder,
                    _ -> {
                      throw new IllegalStateException();
                    });
        var _ = loop.files().watch(link, this::note)) {
      Files.writeString(file, "text", APPEND);
      closed.close();
      runUntil(loop, () -> !seen.isEmpty());
    }
    assertThat(seen).containsExactly("MODIFIED link");
    assertThat(thrown).hasSize(1);
  }

  @LoopTest(simulated = false)
  void aBurstIsNeverLostInSilence(EventLoop loop) throws IOException {
    try (var _ = loop.files().watch(folder, this::note)) {
      burst(folder);
      runUntil(loop, () -> seen.size() == BURST || seen.contains("OVERFLOW "));
    }
    assertThat(seen).matches(all -> all.contains("OVERFLOW ") || Set.copyOf(all).size() == BURST);
  }

  @LoopTest(simulated = false)
  void aBurstIsKeptWholeWhileTheLoopIsBusy(EventLoop loop) throws IOException {
    if (loop.backend() != BackendKind.NIO) {
      try (var _ = loop.files().watch(folder, this::note)) {
        burst(folder);
        runUntil(loop, () -> seen.size() == BURST || seen.contains("OVERFLOW "));
      }
      assertThat(Set.copyOf(seen)).hasSize(BURST).doesNotContain("OVERFLOW ");
    }
  }

  @Test
  void aFullQueueIsAnnouncedOnceAndEndsInOneOverflow() {
    List<WatchCalls.Watch> announced = new ArrayList<>();
    QueuedWatch watch =
        new QueuedWatch(announced::add) {
          @Override
          public void cancel() {}
        };
    for (int i = 0; i < 70_000; i++) {
      watch.offer(WatchCalls.Kind.CREATED, Path.of("file" + i));
    }
    assertThat(announced).hasSize(1);
    assertThat(watch.take())
        .hasSize(65_537)
        .last()
        .extracting(WatchCalls.Event::kind)
        .isEqualTo(WatchCalls.Kind.OVERFLOW);

    watch.offer(WatchCalls.Kind.CREATED, Path.of("later"));
    assertThat(announced).hasSize(2);
    assertThat(watch.take())
        .containsExactly(new WatchCalls.Event(WatchCalls.Kind.CREATED, Path.of("later")));
  }

  @LoopTest(simulated = false)
  void seesAWriteThroughAnotherNameAndTheDirectoryMove(EventLoop loop) throws IOException {
    if (loop.backend() != BackendKind.NIO) {
      Path directory = Files.createDirectory(folder.resolve("dir"));
      Path other = Files.createFile(folder.resolve("other"));
      try (var _ =
              loop.files().watch(Files.createLink(directory.resolve("file"), other), this::note);
          var _ = loop.files().watch(directory, this::note)) {
        Files.writeString(other, "text", APPEND);
        Files.move(directory, folder.resolve("moved"));
        runUntil(loop, () -> seen.size() == 2);
      }
      assertThat(seen).containsExactly("MODIFIED dir/file", "DELETED dir");
    }
  }

  @LoopTest(simulated = false)
  void manyWatchersShareOneThreadWhichEndsWithTheLast(EventLoop loop) throws IOException {
    for (int i = 0; i < 200; i++) {
      loop.files().watch(Files.createDirectory(folder.resolve("dir" + i)), this::note).unref();
    }
    loop.run();
    assertThat(watcherThreads()).isOne();
    loop.handles().forEach(Handle::close);
    assertThat(watcherThreads()).isZero();
  }

  @LoopTest(simulated = false)
  void aMissingPathCannotBeWatched(EventLoop loop) {
    assertThatThrownBy(() -> loop.files().watch(folder.resolve("absent"), this::note))
        .hasMessage("ENOENT: no such file or directory, watch '%s'", folder.resolve("absent"));
    assertThat(watcherThreads()).isZero();
  }

  @LoopTest(simulated = false)
  void closingTheLoopEndsWatchersOfBothKinds(EventLoop.Builder builder) throws IOException {
    EventLoop loop = builder.build();
    FileWatcher watcher = loop.files().watch(folder, this::note);
    FileWatcher poller = startPoll(loop, folder, _ -> {});
    Promise<FileWatcher> starting = loop.files().poll(folder, OFTEN, _ -> {});
    Files.createFile(folder.resolve("file"));
    loop.close();
    assertThat(List.of(watcher, poller)).allMatch(Handle::isClosed);
    assertThat(starting.isPending()).isFalse();
    assertThat(watcherThreads()).isZero();
  }

  @LoopTest
  void pollingSeesAFileComeChangeAndGo(EventLoop loop) throws IOException {
    Path file = folder.resolve("file");
    List<StatusChange> changes = new ArrayList<>();
    try (var _ = startPoll(loop, file, changes::add)) {
      Files.createFile(file);
      runUntil(loop, () -> !changes.isEmpty());
      assertThat(changes.getFirst().previous()).isEmpty();
      Files.writeString(file, "text", APPEND);
      runUntil(loop, () -> changes.getLast().current().orElseThrow().size() == 4);
      assertThat(changes.getLast().previous().orElseThrow().size()).isZero();
      Files.delete(file);
      runUntil(loop, () -> changes.getLast().current().isEmpty());
      assertThat(changes.getLast().failure().orElseThrow().code()).isEqualTo(ErrorCode.ENOENT);
    }
  }

  @LoopTest
  void pollingIsSilentWhileNothingChangesAndCanBeUnreferenced(EventLoop loop) {
    List<StatusChange> changes = new ArrayList<>();
    try (FileWatcher present = startPoll(loop, folder, changes::add);
        FileWatcher absent = startPoll(loop, folder.resolve("absent"), changes::add)) {
      for (int i = 0; i < 20; i++) {
        loop.runOnce();
      }
      present.unref();
      absent.unref();
      loop.run();
    }
    assertThat(changes).isEmpty();
    assertThat(reasonOf(loop.files().poll(folder, Duration.ZERO, changes::add)))
        .isInstanceOf(IllegalArgumentException.class);
  }

  private static void burst(Path directory) throws IOException {
    for (int i = 0; i < BURST; i++) {
      Files.createFile(directory.resolve("file" + i));
    }
  }

  private void note(FileChange change) {
    seen.add(change.kind() + " " + folder.relativize(change.path()));
  }

  private static FileWatcher startPoll(EventLoop loop, Path path, Consumer<StatusChange> listener) {
    List<FileWatcher> started = new ArrayList<>();
    loop.files().poll(path, OFTEN, listener).thenAccept(started::add);
    runUntil(loop, () -> !started.isEmpty());
    return started.getFirst();
  }

  private static void runUntil(EventLoop loop, BooleanSupplier done) {
    while (!done.getAsBoolean()) {
      assertThat(loop.runOnce()).isTrue();
    }
  }

  private static long watcherThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().equals("gyre-file-watcher"))
        .count();
  }
}
