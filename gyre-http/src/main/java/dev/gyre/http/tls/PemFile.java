package dev.gyre.http.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.http.tls.trust.Authority;
import dev.gyre.http.tls.trust.PemBlock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;

/** A file of certificates and keys, whose faults are reported with its name. */
record PemFile(Path path, List<PemBlock> blocks) {
  static PemFile read(Path path) {
    List<PemBlock> blocks;
    try {
      blocks = PemBlock.allIn(Files.readString(path, ISO_8859_1));
    } catch (IOException failure) {
      throw new UncheckedIOException("Cannot read " + path, failure);
    }
    if (!blocks.isEmpty() && !blocks.getLast().isWhole()) {
      throw new IllegalArgumentException(path + " lacks the line END " + blocks.getLast().label());
    }
    return new PemFile(path, blocks);
  }

  /** At least one. */
  List<X509Certificate> certificates() {
    return authorities().stream().map(Authority::certificate).toList();
  }

  /** At least one. */
  List<Authority> authorities() {
    List<Authority> found =
        blocks.stream().filter(PemBlock::isCertificate).map(this::parse).toList();
    if (found.isEmpty()) {
      throw new IllegalArgumentException(path + " holds no PEM certificate");
    }
    return found;
  }

  PemBlock privateKey() {
    return blocks.stream()
        .filter(block -> block.label().endsWith("PRIVATE KEY"))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException(path + " holds no PEM private key"));
  }

  private Authority parse(PemBlock block) {
    try {
      return Authority.ofDer(block.bytes());
    } catch (CertificateException | IllegalArgumentException damaged) {
      throw new IllegalArgumentException(path + " holds a damaged certificate", damaged);
    }
  }
}
