package dev.gyre.node.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.util.encoders.DecoderException;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;
import org.bouncycastle.util.io.pem.PemWriter;

/** Bouncy Castle's PEM, with OpenSSL's line ends and its patience. */
final class Pem {
  private Pem() {}

  static List<PemObject> read(byte[] bytes) {
    List<PemObject> blocks = new ArrayList<>();
    String text = new String(bytes, UTF_8).replace("\uFEFF", "");
    try (PemReader reader = new PemReader(new StringReader(text))) {
      for (PemObject block; (block = reader.readPemObject()) != null; ) {
        blocks.add(block);
      }
    } catch (IOException | DecoderException _) {
      // As in OpenSSL, what comes before a damaged block still counts.
    }
    return blocks;
  }

  static String write(PemObject block) {
    return Asn1.call(
        () -> {
          StringWriter text = new StringWriter();
          try (PemWriter writer = new PemWriter(text)) {
            writer.writeObject(block);
          }
          return text.toString().replace(System.lineSeparator(), "\n");
        });
  }
}
