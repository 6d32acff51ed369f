package dev.gyre.http.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;

/** The blocks of a PEM file (RFC 7468). Text around them is ignored. */
record PemFile(Path path, List<Block> blocks) {
  private static final Pattern BLOCK =
      Pattern.compile("-----BEGIN ([A-Z0-9 ]+)-----(.*?)(-----END \\1-----|\\z)", Pattern.DOTALL);

  record Block(String label, String text) {
    byte[] bytes() {
      return Base64.getMimeDecoder().decode(text);
    }
  }

  static PemFile read(Path path) {
    String text;
    try {
      text = Files.readString(path, ISO_8859_1);
    } catch (IOException failure) {
      throw new UncheckedIOException("Cannot read " + path, failure);
    }
    List<Block> blocks = new ArrayList<>();
    for (var found = BLOCK.matcher(text); found.find(); ) {
      if (found.group(3).isEmpty()) {
        throw new IllegalArgumentException(path + " lacks the line END " + found.group(1));
      }
      blocks.add(new Block(found.group(1), found.group(2)));
    }
    return new PemFile(path, blocks);
  }

  /** At least one. */
  List<X509Certificate> certificates() {
    List<X509Certificate> certificates =
        blocks.stream()
            .filter(block -> block.label.equals("CERTIFICATE"))
            .map(this::parse)
            .toList();
    if (certificates.isEmpty()) {
      throw new IllegalArgumentException(path + " holds no PEM certificate");
    }
    return certificates;
  }

  Block privateKey() {
    return blocks.stream()
        .filter(block -> block.label.endsWith("PRIVATE KEY"))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException(path + " holds no PEM private key"));
  }

  private X509Certificate parse(Block block) {
    try {
      return (X509Certificate)
          CertificateFactory.getInstance("X.509")
              .generateCertificate(new ByteArrayInputStream(block.bytes()));
    } catch (CertificateException | IllegalArgumentException damaged) {
      throw new IllegalArgumentException(path + " holds a damaged certificate", damaged);
    }
  }
}
