package dev.gyre.http.tls.trust;

import java.io.IOException;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.security.interfaces.DSAKey;
import java.security.interfaces.ECKey;
import java.security.interfaces.EdECKey;
import java.security.interfaces.RSAKey;
import java.security.spec.PSSParameterSpec;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** OpenSSL's levels, from 0 to 5, of how hard keys and signatures must be to break. */
public record SecurityLevel(int level) {
  /** As in Node: RSA of 2,048 bits, curves of 224, and no SHA-1. */
  public static final SecurityLevel DEFAULT = new SecurityLevel(2);

  private static final int[] BITS = {0, 80, 112, 128, 192, 256};
  private static final int[] MODULUS_BITS = {0, 1024, 2048, 3072, 7680, 15_360};

  /** OpenSSL rounds its estimate of strength, so that a modulus a little too short passes. */
  private static final double MODULUS_TOLERANCE = 0.96;

  private static final Pattern DIGEST_SIZE = Pattern.compile("SHA(?:3?-)?(?:512/)?(\\d{3})");

  /** Bits of security: half the size of a digest or a curve, or the whole of a cipher's key. */
  public int leastBits() {
    return BITS[level];
  }

  /** For RSA, DSA and Diffie-Hellman. */
  public int leastModulusBits() {
    return (int) (MODULUS_BITS[level] * MODULUS_TOLERANCE);
  }

  /** From the top down. A root is trusted for its key, so its own signature does not count. */
  public @Nullable Fault faultOf(List<X509Certificate> path) {
    for (int depth = path.size() - 1; depth >= 0; depth--) {
      X509Certificate certificate = path.get(depth);
      if (depth < path.size() - 1 && !acceptsSignatureOf(certificate)) {
        return Fault.DIGEST_TOO_WEAK;
      }
      if (!accepts(certificate.getPublicKey())) {
        return depth == 0 ? Fault.KEY_TOO_WEAK : Fault.ISSUER_KEY_TOO_WEAK;
      }
    }
    return null;
  }

  public boolean accepts(PublicKey key) {
    return switch (key) {
      case RSAKey rsa -> rsa.getModulus().bitLength() >= leastModulusBits();
      case DSAKey dsa ->
          dsa.getParams() != null && dsa.getParams().getP().bitLength() >= leastModulusBits();
      case ECKey ec -> ec.getParams().getOrder().bitLength() / 2 >= leastBits();
      case EdECKey edwards -> bitsOf(edwards.getParams().getName()) >= leastBits();
      default -> bitsOf(key.getAlgorithm()) >= leastBits();
    };
  }

  private boolean acceptsSignatureOf(X509Certificate certificate) {
    String algorithm = certificate.getSigAlgName();
    return bitsOf(algorithm.equals("RSASSA-PSS") ? digestOfPss(certificate) : algorithm)
        >= leastBits();
  }

  /** MD5 and SHA-1, whose collisions can be made, count for nothing; so does what is unknown. */
  private static int bitsOf(String algorithm) {
    String name = algorithm.toUpperCase(Locale.ROOT);
    Matcher digest = DIGEST_SIZE.matcher(name);
    if (digest.find()) {
      return Integer.parseInt(digest.group(1)) / 2;
    }
    if (name.equals("ED448")) {
      return 224;
    }
    return name.equals("ED25519") || name.startsWith("ML-DSA") ? 128 : 0;
  }

  private static String digestOfPss(X509Certificate certificate) {
    byte[] encoded = certificate.getSigAlgParams();
    if (encoded == null) {
      return "";
    }
    try {
      AlgorithmParameters parameters = AlgorithmParameters.getInstance("RSASSA-PSS");
      parameters.init(encoded);
      return parameters.getParameterSpec(PSSParameterSpec.class).getDigestAlgorithm();
    } catch (IOException | GeneralSecurityException _) {
      return "";
    }
  }
}
