package dev.gyre.races;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.Timeout;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import dev.gyre.sim.Simulation;
import dev.gyre.sim.junit.SimulationTest;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * Programs with a race between the lines that are marked, and with {@link #isFixed} their sound
 * twins.
 */
class Corpus {
  static boolean isFixed;

  @TempDir Path folder;
  private EventLoop loop;
  private int count;
  private String text = "";
  private Promise<?> pending;

  @BeforeEach
  void takeTheLoop(EventLoop given) {
    loop = given;
  }

  /** Two transactions read one row, and the first writes it late. */
  @SimulationTest
  void lostUpdate() {
    Promise<?> first = loop.async(this::increment);
    loop.async(
        () -> {
          loop.delay(Duration.ofMillis(100)).await();
          if (isFixed) {
            first.await();
          }
          increment();
        });
    loop.run();
    assertThat(count).isEqualTo(2);
  }

  private void increment() {
    int seen = loop.queueWork(() -> count).await(); // RACE
    loop.queueWork(() -> count = seen + 1).await(); // RACE
  }

  /** Each of two jobs makes a folder if it is not there. */
  @SimulationTest
  void checkThenAct() {
    loop.async(this::ensureFolder);
    loop.setTimeout(() -> loop.async(this::ensureFolder), 200);
    loop.run();
    assertThat(folder.resolve("out")).isDirectory();
  }

  private void ensureFolder() {
    Path out = folder.resolve("out");
    if (isFixed) {
      loop.files().mkdirs(out).await();
    } else if (loop.files().stat(out).recover(_ -> null).await() == null) { // RACE
      loop.files().mkdir(out).await(); // RACE
    }
  }

  /** A cache keeps the value, and not the promise of it. */
  @SimulationTest
  void stampede() {
    loadOnce();
    loop.setTimeout(this::loadOnce, 80); // RACE
    loop.run();
    assertThat(count).isOne();
  }

  private void loadOnce() {
    if (isFixed ? pending == null : text.isEmpty()) {
      count++;
      pending = loop.queueWork(() -> "row").then(row -> text = row); // RACE
    }
  }

  /** The reply that arrives last is shown, not the reply to the last question. */
  @SimulationTest
  void staleReply(Simulation sim) {
    TcpServer server = TcpServer.create(sim.host("server").loop(), TcpSocket::close);
    server.listen(7);
    ask("old");
    loop.setTimeout(() -> ask("new"), 300);
    loop.run();
    assertThat(text).isEqualTo("new");
  }

  private void ask(String question) {
    int number = ++count;
    loop.async(
        () -> {
          TcpSocket socket = TcpSocket.connect(loop, "server", 7).await(); // RACE
          socket.read().await(); // RACE
          text = isFixed && number != count ? text : question;
          socket.close();
        });
  }

  /** A shutdown closes the log while a request is on its way to it. */
  @SimulationTest
  void useAfterClose() {
    loop.async(
        () -> {
          var log = loop.files().open(folder.resolve("log"), CREATE, WRITE).await();
          Promise<?> serving =
              loop.async(
                  () -> {
                    byte[] line = loop.queueWork(() -> new byte[3]).await(); // RACE
                    log.write(ByteBuffer.wrap(line)).await();
                  });
          (isFixed ? serving : loop.delay(Duration.ofMillis(300))).await(); // RACE
          log.close().await();
        });
    loop.run();
    assertThat(folder.resolve("log")).hasSize(3);
  }

  /** A test gives a write half a second, and does not wait for it. */
  @SimulationTest
  void sleepInPlaceOfWait() {
    Path file = folder.resolve("ready");
    Promise<?> writing = loop.files().mkdir(file); // RACE
    loop.async(
        () -> {
          (isFixed ? writing : loop.delay(Duration.ofMillis(500))).await();
          loop.files().sync().stat(file); // RACE
        });
    loop.run();
    assertThat(file).exists();
  }

  /** A timeout does not stop the first attempt, so the retry pays again. */
  @SimulationTest
  void repeatedPayment() {
    List<String> ledger = new ArrayList<>();
    Timeout retry = loop.setTimeout(() -> pay(ledger), 400); // RACE
    pay(ledger).thenAccept(_ -> retry.clear()); // RACE
    loop.run();
    assertThat(ledger).hasSize(1);
  }

  private Promise<Boolean> pay(List<String> ledger) {
    return loop.queueWork(
        () -> !(isFixed && ledger.contains("order 7")) && ledger.add("order 7")); // RACE
  }

  /** A slow read puts into the cache what an update has just thrown out of it. */
  @SimulationTest
  void staleCacheFill() {
    Map<String, Integer> cache = new HashMap<>();
    loop.async(
        () -> {
          int version = count;
          loop.queueWork(() -> "the database's round trip").await(); // RACE
          if (!isFixed || version == count) {
            cache.put("price", version);
          }
        });
    loop.setTimeout(() -> cache.remove("price", count++), 60); // RACE
    loop.run();
    assertThat(cache).isEmpty();
  }

  /** A lease runs out while its holder is still at work, and a second holder goes in. */
  @SimulationTest
  void expiredLease() {
    pending =
        loop.async(
            () -> {
              text = "first";
              loop.queueWork(() -> "slow work").await(); // RACE
              assertThat(text).isEqualTo("first");
            });
    Promise<?> turn = isFixed ? pending : loop.delay(Duration.ofSeconds(1)); // RACE
    turn.then(_ -> text = "second"); // RACE
    loop.run();
  }

  /** A connection goes back to the pool before its transaction's last job has used it. */
  @SimulationTest
  void connectionReturnedEarly() {
    BlockingQueue<List<String>> pool = new ArrayBlockingQueue<>(1);
    List<String> connection = new ArrayList<>(List.of("begin"));
    Promise<?> commit = loop.queueWork(() -> connection.add("commit")); // RACE
    (isFixed ? commit : Promise.resolve(loop, 0)).then(_ -> pool.add(connection));
    loop.setTimeout(() -> loop.queueWork(() -> pool.take().add("next")), 50); // RACE
    loop.run();
    assertThat(connection).containsExactly("begin", "commit", "next");
  }
}
