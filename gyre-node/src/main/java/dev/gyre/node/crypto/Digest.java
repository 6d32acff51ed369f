package dev.gyre.node.crypto;

import dev.gyre.node.errors.JsError;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The hash functions. */
public enum Digest {
  MD5("MD5"),
  SHA1("SHA-1"),
  SHA224("SHA-224"),
  SHA256("SHA-256"),
  SHA384("SHA-384"),
  SHA512("SHA-512"),
  SHA512_224("SHA-512/224"),
  SHA512_256("SHA-512/256"),
  SHA3_224("SHA3-224"),
  SHA3_256("SHA3-256"),
  SHA3_384("SHA3-384"),
  SHA3_512("SHA3-512"),
  SHAKE128("SHAKE128"),
  SHAKE256("SHAKE256"),
  RIPEMD160("RIPEMD160"),
  BLAKE2B512("BLAKE2b-512"),
  BLAKE2S256("BLAKE2s-256");

  private static final Map<String, Digest> BY_NODE_NAME =
      Arrays.stream(values())
          .collect(Collectors.toUnmodifiableMap(Digest::nodeName, digest -> digest));

  private static final List<Alias> ALIASES =
      List.of(
          new Alias("^rsa-|withrsaencryption$", ""),
          new Alias("^sha2?-", "sha"),
          new Alias("^shake-", "shake"),
          new Alias("^(ripemd(-160)?|rmd160)$", "ripemd160"),
          new Alias("/", "-"));

  final String jdkName;

  Digest(String jdkName) {
    this.jdkName = jdkName;
  }

  /** By any of OpenSSL's names: sha256, SHA-256, RSA-SHA256, sha256WithRSAEncryption. */
  public static Optional<Digest> find(String name) {
    String lowerCase = name.toLowerCase(Locale.ROOT);
    String usual =
        BY_NODE_NAME.containsKey(lowerCase) ? lowerCase : Alias.resolve(lowerCase, ALIASES);
    return Optional.ofNullable(BY_NODE_NAME.get(usual));
  }

  public static Digest named(String name) {
    return find(name)
        .orElseThrow(
            () -> JsError.typeError("ERR_CRYPTO_INVALID_DIGEST", "Invalid digest: " + name));
  }

  public String nodeName() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public MessageDigest start() {
    return isInJdk()
        ? Providers.call(() -> MessageDigest.getInstance(jdkName))
        : OtherDigests.start(this);
  }

  public Mac hmac(byte[] key) {
    return Providers.call(
        () -> {
          Mac mac =
              isInJdk() ? Mac.getInstance("Hmac" + inAlgorithmNames()) : OtherDigests.hmac(this);
          // The JDK refuses an empty key. HMAC pads with zeros, so one zero is the same key.
          mac.init(new SecretKeySpec(key.length == 0 ? new byte[1] : key, mac.getAlgorithm()));
          return mac;
        });
  }

  String inAlgorithmNames() {
    return jdkName.replace("SHA-", "SHA");
  }

  private boolean isInJdk() {
    return compareTo(SHA3_512) <= 0;
  }
}
