package dev.gyre.node.crypto;

import dev.gyre.node.errors.JsError;
import java.security.AlgorithmParameters;
import java.security.interfaces.ECKey;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.ECParameterSpec;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The curves of EC keys. The JDK reads keys on all, and computes on all but {@link Koblitz}'s. */
public enum Curve {
  PRIME256V1(256, "1.2.840.10045.3.1.7"),
  SECP256K1(256, "1.3.132.0.10"),
  SECP384R1(384, "1.3.132.0.34"),
  SECP521R1(521, "1.3.132.0.35");

  final int bits;
  final String oid;

  Curve(int bits, String oid) {
    this.bits = bits;
    this.oid = oid;
  }

  /** By OpenSSL's name or NIST's. */
  static Curve named(String name) {
    return Arrays.stream(values())
        .filter(curve -> curve.nodeName().equals(name) || curve.nistName().equals(name))
        .findFirst()
        .orElseThrow(() -> JsError.typeError("ERR_CRYPTO_INVALID_CURVE", "Invalid EC curve name"));
  }

  static Curve of(ECKey key) {
    return find(key).orElseThrow(() -> Providers.unsupported("the curve " + key.getParams()));
  }

  static Optional<Curve> find(ECKey key) {
    // By the JDK's description, as secp256k1 has the size of P-256.
    return Arrays.stream(values())
        .filter(curve -> key.getParams().toString().contains(curve.oid))
        .findFirst();
  }

  public String nodeName() {
    return name().toLowerCase(Locale.ROOT);
  }

  ECParameterSpec parameters() {
    return Providers.call(
        () -> {
          AlgorithmParameters parameters = AlgorithmParameters.getInstance("EC");
          parameters.init(new ECGenParameterSpec(oid));
          return parameters.getParameterSpec(ECParameterSpec.class);
        });
  }

  String nistName() {
    return this == SECP256K1 ? nodeName() : "P-" + bits;
  }

  int width() {
    return Math.ceilDiv(bits, 8);
  }
}
