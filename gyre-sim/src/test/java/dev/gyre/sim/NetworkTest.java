package dev.gyre.sim;

import static dev.gyre.loop.Outcomes.reasonOf;
import static dev.gyre.loop.Outcomes.resultOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.net.Dns;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import dev.gyre.loop.net.UdpSocket;
import dev.gyre.sim.junit.SimulationTest;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;

class NetworkTest {
  private final List<String> log = new ArrayList<>();
  private Host server;
  private Host client;
  private Links network;

  @BeforeEach
  void addHosts(Simulation sim) {
    server = sim.host("server");
    client = sim.host("client");
    network = sim.network();
  }

  @SimulationTest(seeds = 10)
  void hostsHaveNamesAndEachItsOwnLocalhost() {
    echo();
    EventLoop loop = client.loop();
    assertThat(resultOf(Dns.lookup(loop, "Server"))).containsExactly(server.address());
    assertThat(resultOf(Dns.reverseLookup(loop, server.address()))).isEqualTo("server");
    assertThat(connect().localAddress().getAddress()).isEqualTo(client.address());
    assertThat(reasonOf(TcpSocket.connect(loop, "localhost", 7)))
        .hasMessageStartingWith("ECONNREFUSED");
    assertThat(reasonOf(TcpSocket.connect(loop, "nowhere", 7)))
        .hasMessageStartingWith("EAI_NONAME");
    assertThat(reasonOf(TcpSocket.connect(loop, "10.0.9.9", 7)))
        .hasMessageStartingWith("ENETUNREACH");
  }

  @SimulationTest(seeds = 10, longestStallMillis = 0)
  void aRoundTripTakesTwiceTheLatency(Simulation sim) {
    echo();
    TcpSocket socket = connect();
    network.latency(Duration.ofSeconds(1), Duration.ofSeconds(1));
    Duration before = sim.elapsed();
    socket.write("!");
    resultOf(socket.read());
    assertThat(sim.elapsed().minus(before).toMillis()).isBetween(2000L, 2020L);
  }

  @SimulationTest(seeds = 1)
  void readsSplitAnywhereAndLoseNothing() {
    Set<String> splits =
        Seeds.outcomes(
            (sim, pieces) -> {
              TcpServer.create(sim.loop(), peer -> peer.onData(data -> pieces.add(text(data))))
                  .listen(7);
              TcpSocket.connect(sim.loop(), "localhost", 7).thenAccept(out -> out.write("abc"));
              sim.runFor(Duration.ofSeconds(5));
            });
    assertThat(splits).containsExactly("a b c", "a bc", "ab c", "abc");
  }

  @SimulationTest(seeds = 10)
  void aPeerThatDoesNotReadHoldsTheWriterBack(Simulation sim) {
    TcpServer.create(server.loop(), _ -> {}).listen(7);
    TcpSocket socket = connect();
    int taken = socket.tryWrite(ByteBuffer.allocate(2 << 20));
    sim.runFor(Duration.ofMinutes(1));
    assertThat(taken).isBetween(64 << 10, 1 << 20);
    assertThat(socket.tryWrite(ByteBuffer.allocate(1))).isZero();
  }

  @SimulationTest(seeds = 10)
  void aPartitionHoldsBytesUntilItHeals(Simulation sim) {
    TcpServer.create(server.loop(), peer -> peer.onData(data -> log.add(text(data)))).listen(7);
    TcpSocket socket = connect();
    network.partition(client, server);
    socket.write("one");
    sim.runFor(Duration.ofMinutes(1));
    assertThat(log).isEmpty();
    network.heal(server, client);
    socket.write("two");
    sim.runFor(Duration.ofHours(1));
    assertThat(String.join("", log)).isEqualTo("onetwo");
  }

  @SimulationTest(seeds = 10, longestStallMillis = 0)
  void aPartitionThatLastsTimesConnectingAndSendingOut(Simulation sim) {
    echo();
    TcpSocket socket = connect();
    network.partition(client, server);
    assertThat(reasonOf(TcpSocket.connect(client.loop(), "server", 7)))
        .hasMessageStartingWith("ETIMEDOUT");
    assertThat(sim.elapsed().toSeconds()).isEqualTo(127);
    socket.write("lost");
    assertThat(reasonOf(socket.read())).hasMessageStartingWith("ETIMEDOUT");
    assertThat(sim.elapsed().toSeconds()).isEqualTo(127 + 925);
  }

  @SimulationTest(seeds = 10)
  void aResetReachesBothEnds(Simulation sim) {
    TcpServer.create(server.loop(), peer -> peer.onError(this::logError).resume()).listen(7);
    connect().onError(this::logError).resume();
    sim.runFor(Duration.ofSeconds(1));
    network.reset(client, server);
    sim.runFor(Duration.ofSeconds(1));
    assertThat(log).containsExactly("ECONNRESET", "ECONNRESET");
  }

  @SimulationTest(seeds = 10)
  void aFullBacklogIgnoresConnectionsUntilTheServerAccepts(Simulation sim) {
    TcpServer.create(server.loop(), _ -> {}).listen(7, 1);
    server.loop().setImmediate(server.loop()::stop);
    server.loop().run();
    for (int i = 0; i < 3; i++) {
      TcpSocket.connect(client.loop(), "server", 7).thenAccept(_ -> log.add("connected"));
    }
    client.loop().setTimeout(client.loop()::stop, 5000);
    client.loop().run();
    assertThat(log).hasSize(2);
    sim.runFor(Duration.ofSeconds(5));
    assertThat(log).hasSize(3);
  }

  @SimulationTest(seeds = 10)
  void aHostWhoseLoopIsClosedRefusesUntilItRestarts() {
    echo();
    TcpSocket socket = connect();
    server.loop().close();
    socket.onError(_ -> {}).resume();
    assertThat(reasonOf(TcpSocket.connect(client.loop(), "server", 7)))
        .hasMessageStartingWith("ECONNREFUSED");
    assertThat(socket.isClosed()).isTrue();
    echo();
    assertThat(connect().remoteAddress().getPort()).isEqualTo(7);
  }

  @SimulationTest(seeds = 10)
  void datagramsAreLostAndOvertakeButStayWhole(Simulation sim) {
    List<Integer> received = new ArrayList<>();
    UdpSocket.bind(server.loop(), new InetSocketAddress(9))
        .onMessage(message -> received.add(message.data().getInt()));
    network.datagramLoss(0.5);
    UdpSocket socket = UdpSocket.bind(client.loop(), new InetSocketAddress(0));
    for (int i = 0; i < 200; i++) {
      socket.send(ByteBuffer.allocate(4).putInt(0, i), new InetSocketAddress(server.address(), 9));
    }
    sim.runFor(Duration.ofSeconds(1));
    assertThat(received).doesNotHaveDuplicates().hasSizeBetween(70, 130);
    assertThat(received).isNotEqualTo(received.stream().sorted().toList());
  }

  @SimulationTest(seeds = 3)
  void aBroadcastReachesEveryHostThatIsNotCutOff(Simulation sim) {
    for (String name : List.of("server", "near", "far")) {
      UdpSocket.bind(sim.host(name).loop(), new InetSocketAddress(9)).onMessage(_ -> log.add(name));
    }
    network.partition(client, sim.host("far"));
    UdpSocket.bind(client.loop(), new InetSocketAddress(0))
        .setBroadcast(true)
        .send(ByteBuffer.allocate(1), new InetSocketAddress("255.255.255.255", 9));
    sim.runFor(Duration.ofSeconds(1));
    assertThat(log).containsExactlyInAnyOrder("server", "near");
  }

  @SimulationTest(seeds = 1)
  void badSettingsNameTheirCause(Simulation sim) {
    assertThatThrownBy(() -> sim.host("localhost")).hasMessageContaining("other than localhost");
    assertThatThrownBy(() -> network.datagramLoss(Double.NaN)).hasMessageContaining("0 to 1");
    assertThatThrownBy(() -> network.partition(client, client)).hasMessageContaining("two hosts");
    assertThatThrownBy(() -> network.latency(Duration.ofSeconds(1), Duration.ZERO))
        .hasMessageContaining("exceeds");
  }

  private void echo() {
    TcpServer.create(server.loop(), peer -> peer.pipe(peer)).listen(7);
  }

  private TcpSocket connect() {
    return resultOf(TcpSocket.connect(client.loop(), "server", 7));
  }

  private void logError(SystemException error) {
    log.add(error.code().name());
  }

  private static String text(ByteBuffer data) {
    return UTF_8.decode(data).toString();
  }
}
