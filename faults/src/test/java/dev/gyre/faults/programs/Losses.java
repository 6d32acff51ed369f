package dev.gyre.faults.programs;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.io.Streams;
import dev.gyre.loop.process.ChildProcess;
import dev.gyre.loop.process.Signal;
import dev.gyre.loop.process.StandardStream;
import dev.gyre.loop.process.Stdio;
import dev.gyre.loop.worker.ProcessGroup;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Uses what is full or gone, and prints what it hears on standard error. */
final class Losses {
  private static final Path FULL = Path.of("/dev/full");

  private final EventLoop loop = EventLoop.create();

  void main() {
    loop.async(
        () -> {
          expect("full disk, whole file", loop.files().writeString(FULL, "text"));
          var file = loop.files().open(FULL, StandardOpenOption.WRITE).await();
          expect("full disk, stream", Streams.pipe(loop, new Zeros(loop), file.asSink()));
          // The input ends once the output is closed.
          StandardStream.IN.open(loop).read().await();
          expect("closed output", StandardStream.OUT.open(loop).send(ByteBuffer.allocate(1)));
          killChild();
          killWorker();
        });
    loop.run();
    loop.close();
  }

  private void killChild() {
    ChildProcess child = sleeper().stdin(Stdio.PIPE).start();
    Promise<String> unread = codeOf(child.stdin().send(ByteBuffer.allocate(1 << 20)));
    child.kill(Signal.SIGKILL);
    System.err.println("killed child: " + child.exit().await().signal().orElseThrow());
    System.err.println("its input: " + unread.await());
  }

  private void killWorker() {
    var ended = new Deferred<String>(loop);
    ProcessGroup group = ProcessGroup.start(loop, 1, () -> sleeper().start());
    group.onExit(_ -> ended.resolve("ended"));
    group.workers().getFirst().kill(Signal.SIGKILL);
    System.err.println("killed worker: " + ended.promise().await());
    group.close();
  }

  private ChildProcess.Builder sleeper() {
    return ChildProcess.builder(loop, "sleep", "100").stdio(Stdio.IGNORE);
  }

  private static void expect(String what, Promise<?> failing) {
    System.err.println(what + ": " + codeOf(failing).await());
  }

  private static Promise<String> codeOf(Promise<?> failing) {
    return failing.then(_ -> "no error", error -> ((SystemException) error).code().name());
  }
}
