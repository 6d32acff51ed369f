package dev.gyre.node.crypto;

import static java.util.Objects.requireNonNullElse;

import dev.gyre.node.errors.JsError;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.Signature;
import java.security.SignatureException;
import java.security.interfaces.DSAKey;
import java.security.interfaces.ECKey;
import java.security.interfaces.RSAKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.EdDSAParameterSpec;
import java.security.spec.PSSParameterSpec;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How a message is signed. */
public final class Signing {
  private static final int PKCS1 = 1;
  private static final int NO_PADDING = 3;
  private static final int X931 = 5;
  private static final int PSS = 6;

  /**
   * What is null is left to the key.
   *
   * @param padding OpenSSL's number, for RSA
   * @param isFixedWidth whether DSA's two numbers are side by side (IEEE P1363) and not DER
   */
  public record Options(
      @Nullable Digest digest,
      @Nullable Integer padding,
      @Nullable Integer saltLength,
      boolean isFixedWidth) {}

  private final AsymmetricKey key;
  private final Options options;
  private final byte[] context;

  /** Only an Edwards key takes a context that is not empty. */
  public Signing(AsymmetricKey key, Options options, byte[] context) {
    this.key = key;
    this.options = options;
    this.context = context;
  }

  public byte[] sign(byte[] message) {
    if (key.isKoblitz()) {
      return Koblitz.sign(key, hash().start().digest(message), options.isFixedWidth);
    }
    if (key.type() == KeyType.RSA && !isPss() && !hasRoomForDigest((RSAKey) key.publicKey())) {
      throw RsaCipher.refusal("02000070", "digest too big for rsa key");
    }
    return Providers.call(
        () -> {
          Signature signature = open(saltLengths(true).findFirst().orElse(0));
          signature.initSign(key.secret());
          signature.update(message);
          return signature.sign();
        });
  }

  public boolean verify(byte[] message, byte[] claimed) {
    if (key.isKoblitz()) {
      return Koblitz.verify(key, hash().start().digest(message), options.isFixedWidth, claimed);
    }
    // The JDK throws for a pair of numbers that have no bytes.
    return claimed.length > 1
        && saltLengths(false).anyMatch(salt -> Providers.call(() -> verify(message, claimed, salt)))
        && hasTheOneForm(claimed);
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

  private boolean hasTheOneForm(byte[] claimed) {
    return switch (key.publicKey()) {
      case ECKey ec -> hasTheOneForm(claimed, ec.getParams().getOrder());
      case DSAKey dsa -> hasTheOneForm(claimed, dsa.getParams().getQ());
      case RSAPublicKey rsa when !isPss() ->
          SignatureForms.hasNullParameter(claimed, rsa, hash().start().getDigestLength());
      default -> true;
    };
  }

  private boolean hasTheOneForm(byte[] claimed, BigInteger order) {
    return options.isFixedWidth
        ? SignatureForms.hasFullWidth(claimed, order)
        : SignatureForms.isStrictDer(claimed, order);
  }

  /** PKCS #1 puts 11 bytes of padding and at least 15 that name the function before a digest. */
  private boolean hasRoomForDigest(RSAKey rsa) {
    return Math.ceilDiv(rsa.getModulus().bitLength(), Byte.SIZE)
        >= hash().start().getDigestLength() + 26;
  }

  private IntStream saltLengths(boolean signs) {
    return isPss()
        ? PssSalts.lengths(
            (RSAKey) key.publicKey(), hash().start().getDigestLength(), options.saltLength, signs)
        : IntStream.of(0);
  }

  private Signature open(int salt) throws GeneralSecurityException {
    if (key.type() == KeyType.ED25519 || key.type() == KeyType.ED448) {
      return openEdwards();
    }
    if (context.length > 0) {
      throw JsError.error("ERR_CRYPTO_OPERATION_FAILED", "Context parameter is unsupported");
    }
    if (isPss()) {
      Object mask = key.details().get("mgf1HashAlgorithm");
      Signature signature = Signature.getInstance("RSASSA-PSS");
      signature.setParameter(
          KeyPairs.pss(hash(), mask == null ? hash() : Digest.named(mask.toString()), salt));
      return signature;
    }
    String with = hash().inAlgorithmNames() + "with";
    String format = options.isFixedWidth ? "inP1363Format" : "";
    return Signature.getInstance(
        switch (key.type()) {
          case RSA -> with + "RSA";
          case DSA -> with + "DSA" + format;
          case EC -> with + "ECDSA" + format;
          default -> throw Providers.wrongKeyType();
        });
  }

  private Signature openEdwards() throws GeneralSecurityException {
    if (options.digest != null) {
      throw JsError.error("ERR_OSSL_INVALID_DIGEST", "An Edwards key takes no digest");
    }
    Signature signature = Signature.getInstance(key.type().jdkName);
    if (context.length > 0) {
      signature.setParameter(new EdDSAParameterSpec(false, context));
    }
    return signature;
  }

  private boolean isPss() {
    boolean isPlain = key.type() == KeyType.RSA;
    if (!isPlain && key.type() != KeyType.RSA_PSS) {
      return false;
    }
    int padding = requireNonNullElse(options.padding, isPlain ? PKCS1 : PSS);
    if (padding == PSS || (isPlain && padding == PKCS1)) {
      return padding == PSS;
    }
    if (isPlain && padding == X931) {
      throw Providers.unsupported("the RSA padding X9.31");
    }
    throw isPlain && padding == NO_PADDING
        ? Providers.refusal("1C8000A8", "invalid padding mode")
        : Providers.refusal("1C8000A5", "illegal or unsupported padding mode");
  }

  private Digest hash() {
    if (key.publicKey() instanceof RSAKey rsa && rsa.getParams() instanceof PSSParameterSpec own) {
      Digest only = Digest.named(own.getDigestAlgorithm());
      if (requireNonNullElse(options.digest, only) != only) {
        throw Providers.refusal("1C8000AE", "digest not allowed");
      }
      return only;
    }
    return requireNonNullElse(options.digest, Digest.SHA256);
  }
}
