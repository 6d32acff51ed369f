package dev.gyre.http.tls.trust;

import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One block of PEM (RFC 7468).
 *
 * @param isWhole false if the text ran out before its END line
 */
public record PemBlock(String label, String text, boolean isWhole) {
  private static final Pattern BLOCK =
      Pattern.compile("-----BEGIN ([A-Z0-9 ]+)-----(.*?)(-----END \\1-----|\\z)", Pattern.DOTALL);

  /** Text around the blocks is ignored. */
  public static List<PemBlock> allIn(String text) {
    return BLOCK
        .matcher(text)
        .results()
        .map(found -> new PemBlock(found.group(1), found.group(2), !found.group(3).isEmpty()))
        .toList();
  }

  public boolean isCertificate() {
    return List.of("CERTIFICATE", "X509 CERTIFICATE", "TRUSTED CERTIFICATE").contains(label);
  }

  /** Throws IllegalArgumentException if it is not Base64. */
  public byte[] bytes() {
    return Base64.getMimeDecoder().decode(text);
  }
}
