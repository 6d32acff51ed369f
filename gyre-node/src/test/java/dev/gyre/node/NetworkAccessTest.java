package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a host allows holds for sockets and queries. */
class NetworkAccessTest extends InBothPlaces {
  @TempDir Path folder;

  @Test
  void theHostCanForbidTheNetwork() {
    List<String> actions =
        List.of(
            "net.createServer().listen(0)",
            "net.createServer().listen(0, '127.0.0.1')",
            "net.createServer().listen(path)",
            "net.connect(path)",
            "net.connect(0, '127.0.0.1')",
            "dgram.createSocket('udp4').bind(0, '127.0.0.1')",
            "dns.getServers()",
            "(dns.setServers([]), dns.resolve4('a.test', () => {}))",
            "new net.Socket({ fd: 999999 })");
    try (var node = builder().network(false).start()) {
      assertThat(actions)
          .allSatisfy(action -> assertThat(codeOf(node, action)).isEqualTo("ERR_ACCESS_DENIED"));
    }
  }

  @Test
  void aSocketsFileMustBeWritable(@TempDir Path elsewhere) {
    try (var node = builder().writeOnlyIn(elsewhere).start()) {
      assertThat(codeOf(node, "net.createServer().listen(path)")).isEqualTo("ERR_ACCESS_DENIED");
      assertThat(codeOf(node, "net.connect(path)")).isEqualTo("ERR_ACCESS_DENIED");
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void theHostsDescriptorsAreNotTheProgramsToTake() {
    try (var node = builder().start()) {
      assertThat(codeOf(node, "new net.Socket({ fd: 999999 })")).isEqualTo("ERR_GYRE_UNSUPPORTED");
      assertThat(codeOf(node, "net.createServer().listen({ fd: 999999 })"))
          .isEqualTo("ERR_GYRE_UNSUPPORTED");
    }
  }

  private NodeRuntime.Builder builder() {
    return place.builder().env(Map.of("SOCKET", folder.resolve("a.sock").toString()));
  }

  /** Of the error that the action throws, or that what it returns emits. */
  private static String codeOf(NodeRuntime node, String action) {
    String code =
        """
        new Promise((_, reject) => {
          const [net, dgram, dns] = ['net', 'dgram', 'dns'].map((name) => require(name));
          const path = process.env.SOCKET;
          (ACTION).on('error', reject);
        }).catch((error) => error.code)
        """;
    return node.eval(code.replace("ACTION", action), String.class).join();
  }
}
