package dev.gyre.node.crypto;

import static java.util.Objects.requireNonNullElse;

import dev.gyre.node.engine.JsError;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.Signature;
import java.security.SignatureException;
import java.security.interfaces.DSAKey;
import java.security.interfaces.ECKey;
import java.security.interfaces.RSAKey;
import java.security.spec.PSSParameterSpec;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a message is signed.
 *
 * @param digest null for the key's own
 * @param saltLength for PSS: a count of bytes, or OpenSSL's -1 or -2
 * @param isFixedWidth whether DSA's two numbers are side by side (IEEE P1363) and not DER
 */
public record Signing(
    AsymmetricKey key,
    @Nullable Digest digest,
    boolean usesPss,
    int saltLength,
    boolean isFixedWidth) {
  private static final int SALT_AS_DIGEST = -1;

  public byte[] sign(byte[] message) {
    return Providers.call(
        () -> {
          Signature signature = open(saltLengths().findFirst().orElse(0));
          signature.initSign(key.secret());
          signature.update(message);
          return signature.sign();
        });
  }

  public boolean verify(byte[] message, byte[] claimed) {
    return hasRightWidth(claimed)
        && saltLengths().anyMatch(salt -> Providers.call(() -> verify(message, claimed, salt)));
  }

  private boolean verify(byte[] message, byte[] claimed, int salt) throws GeneralSecurityException {
    Signature signature = open(salt);
    try {
      signature.initVerify(key.publicKey());
      signature.update(message);
      return signature.verify(claimed);
    } catch (SignatureException | InvalidKeyException _) {
      return false;
    }
  }

  /** The JDK also takes halves that are cut short, which gives a signature a second form. */
  private boolean hasRightWidth(byte[] claimed) {
    BigInteger order =
        switch (key.publicKey()) {
          case ECKey ec -> ec.getParams().getOrder();
          case DSAKey dsa -> dsa.getParams().getQ();
          default -> null;
        };
    return !isFixedWidth
        || order == null
        || claimed.length == 2 * Math.ceilDiv(order.bitLength(), 8);
  }

  /**
   * OpenSSL signs with the longest salt, and finds the length when it verifies. The JDK is told.
   */
  private IntStream saltLengths() {
    if (!isPss() || saltLength >= 0) {
      // No key has room for more, and the JDK's sums would overflow.
      return IntStream.of(Math.min(saltLength, Short.MAX_VALUE));
    }
    int digestSize = hash().start().getDigestLength();
    RSAKey rsa = (RSAKey) key.publicKey();
    if (saltLength == SALT_AS_DIGEST || rsa.getParams() != null) {
      return IntStream.of(
          saltLength != SALT_AS_DIGEST && rsa.getParams() instanceof PSSParameterSpec own
              ? own.getSaltLength()
              : digestSize);
    }
    int longest = Math.ceilDiv(rsa.getModulus().bitLength() - 1, 8) - digestSize - 2;
    return IntStream.concat(IntStream.of(longest, digestSize), IntStream.range(0, longest))
        .filter(salt -> salt <= longest);
  }

  private Signature open(int salt) throws GeneralSecurityException {
    if (isPss()) {
      Object mask = key.details().get("mgf1HashAlgorithm");
      Signature signature = Signature.getInstance("RSASSA-PSS");
      signature.setParameter(
          KeyPairs.pss(hash(), mask == null ? hash() : Digest.named(mask.toString()), salt));
      return signature;
    }
    String with = hash().inAlgorithmNames() + "with";
    String format = isFixedWidth ? "inP1363Format" : "";
    return Signature.getInstance(
        switch (key.type()) {
          case RSA, RSA_PSS -> with + "RSA";
          case DSA -> with + "DSA" + format;
          case EC -> with + "ECDSA" + format;
          case ED25519, ED448 -> {
            if (digest != null) {
              throw JsError.error("ERR_OSSL_INVALID_DIGEST", "An Edwards key takes no digest");
            }
            yield key.type().jdkName;
          }
          case X25519, X448 ->
              throw JsError.error(
                  "ERR_OSSL_EVP_OPERATION_NOT_SUPPORTED_FOR_THIS_KEYTYPE",
                  "operation not supported for this keytype");
        });
  }

  private boolean isPss() {
    return key.type() == KeyType.RSA_PSS || (usesPss && key.type() == KeyType.RSA);
  }

  private Digest hash() {
    return requireNonNullElse(digest, Digest.SHA256);
  }
}
