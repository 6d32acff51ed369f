package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

/** What Node's tls obeys and the JDK cannot is refused by its name. */
class TlsRefusalsTest {
  @Test
  void namesWhatItCannotObey() {
    Map<String, String> attempts =
        Map.of(
            "ticketKeys", "createServer({ ticketKeys: Buffer.alloc(48) })",
            "enableTrace", "connect({ enableTrace: true })",
            "pskCallback", "createServer({ pskCallback() {} })",
            "SSL_OP_PRIORITIZE_CHACHA", "createServer({ secureOptions: 0x200000 })",
            "X25519MLKEM768", "createSecureContext({ ecdhCurve: 'X25519MLKEM768' })",
            "OCSPRequest", "createServer().on('OCSPRequest', () => {})",
            "keylog", "createServer().on('keylog', () => {})");
    try (var node = NodeRuntime.builder().start()) {
      attempts.forEach(
          (name, call) -> {
            String source =
                "try { require('tls').%s; '' } catch (e) { e.code + e.message }".formatted(call);
            assertThat(node.eval(source, String.class).join())
                .startsWith("ERR_GYRE_UNSUPPORTED")
                .contains(name);
          });
    }
  }
}
