package dev.gyre.node.crypto;

import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.host.Host;
import dev.gyre.node.host.Jobs;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import javax.crypto.Mac;

/** Hashes, random bytes, derived keys and symmetric ciphers. */
public final class CryptoBinding {
  private CryptoBinding() {}

  public static void install(Exports exports, Host host) {
    installHashes(exports);
    installCiphers(exports);
    exports.function("randomUuid", _ -> Providers.randomUuid(Providers.randomOf(host)).toString());
    exports.function("isEqual", a -> MessageDigest.isEqual(a.copyOfBytes(0), a.copyOfBytes(1)));
    Jobs.define(exports, host, "randomBytes", a -> randomBytes(a, Providers.randomOf(host)));
    Jobs.define(exports, host, "hash", CryptoBinding::hash);
    Jobs.define(exports, host, "hmac", CryptoBinding::hmac);
    Jobs.define(exports, host, "aes", CryptoBinding::aes);
    Jobs.define(exports, host, "pbkdf2", CryptoBinding::pbkdf2);
    Jobs.define(exports, host, "hkdf", CryptoBinding::hkdf);
    Jobs.define(exports, host, "scrypt", CryptoBinding::scrypt);
  }

  private static void installHashes(Exports exports) {
    exports.function(
        "hashNames", _ -> Arrays.stream(Digest.values()).map(Digest::nodeName).toList());
    exports.function(
        "hashSize",
        a -> Digest.find(a.string(0)).map(digest -> digest.start().getDigestLength()).orElse(null));
    exports.function("startHash", a -> new Opaque(Digest.named(a.string(0)).start()));
    exports.function("copyHash", a -> new Opaque(copyOf(a.opaque(0, MessageDigest.class))));
    exports.procedure("updateHash", a -> a.opaque(0, MessageDigest.class).update(a.bytes(1)));
    exports.function("finishHash", a -> a.opaque(0, MessageDigest.class).digest());
    exports.function("squeeze", a -> a.opaque(0, OtherDigests.Shake.class).squeeze(a.int32(1)));
    exports.function(
        "startHmac", a -> new Opaque(Digest.named(a.string(0)).hmac(a.copyOfBytes(1))));
    exports.procedure("updateHmac", a -> a.opaque(0, Mac.class).update(a.bytes(1)));
    exports.function("finishHmac", a -> a.opaque(0, Mac.class).doFinal());
  }

  private static void installCiphers(Exports exports) {
    exports.function(
        "ciphers",
        _ ->
            CipherKind.ALL.stream()
                .map(
                    c ->
                        List.of(
                            c.name(),
                            c.nid(),
                            c.mode(),
                            c.keyLength(),
                            c.ivLength(),
                            c.blockSize()))
                .toList());
    exports.function(
        "cipherName", a -> CipherKind.find(a.string(0)).map(CipherKind::name).orElse(null));
    exports.function(
        "startCipher",
        a ->
            new Opaque(
                new CipherRun(
                    CipherKind.named(a.string(0)), a.bool(1), a.copyOfBytes(2), a.copyOfBytes(3))));
    exports.function(
        "wholeCipher",
        a ->
            new WholeCipher(
                    CipherKind.named(a.string(0)), a.bool(1), a.copyOfBytes(2), a.copyOfBytes(3))
                .run(a.copyOfBytes(4), a.copyOfBytes(5), a.int32(6)));
    exports.function("authenticateAlso", a -> run(a).authenticateAlso(a.copyOfBytes(1)));
    exports.function("updateCipher", a -> run(a).update(a.bytes(1), a.bool(2)));
    exports.function("finishCipher", a -> run(a).finish(a.bool(1)));
    exports.function("tag", a -> run(a).tag());
    exports.function("hasTag", a -> run(a).hasTag(a.copyOfBytes(1)));
  }

  private static Supplier<Object> randomBytes(Arguments a, SecureRandom random) {
    int count = a.int32(1);
    return () -> Providers.randomBytes(count, random);
  }

  private static Supplier<Object> hash(Arguments a) {
    Digest digest = Digest.named(a.string(1));
    byte[] data = a.copyOfBytes(2);
    return () -> digest.start().digest(data);
  }

  /** (callback, digest, key, message) */
  private static Supplier<Object> hmac(Arguments a) {
    Mac mac = Digest.named(a.string(1)).hmac(a.copyOfBytes(2));
    byte[] message = a.copyOfBytes(3);
    return () -> mac.doFinal(message);
  }

  /** (callback, mode, encrypts, key, message, IV, bits of the counter or the tag, more data) */
  private static Supplier<Object> aes(Arguments a) {
    AesMessage message = new AesMessage(a.bool(2), a.copyOfBytes(3), a.copyOfBytes(4));
    byte[] iv = a.copyOfBytes(5);
    int bits = a.isAbsent(6) ? 0 : a.int32(6);
    byte[] alsoAuthenticated = a.copyOfBytes(7);
    return switch (a.string(1)) {
      case "CBC" -> () -> message.cbc(iv);
      case "CTR" -> () -> message.ctr(iv, bits);
      case "GCM" -> () -> message.gcm(iv, alsoAuthenticated, bits / Byte.SIZE);
      case "KW" -> message::keyWrap;
      case String other -> throw new IllegalArgumentException("AES has no mode " + other);
    };
  }

  /** (callback, digest, password, salt, iterations, length) */
  private static Supplier<Object> pbkdf2(Arguments a) {
    Digest digest = Digest.named(a.string(1));
    byte[] password = a.copyOfBytes(2);
    byte[] salt = a.copyOfBytes(3);
    int iterations = a.int32(4);
    int length = a.int32(5);
    return () -> Derivation.pbkdf2(digest, password, salt, iterations, length);
  }

  /** (callback, digest, secret, salt, info, length) */
  private static Supplier<Object> hkdf(Arguments a) {
    Digest digest = Digest.named(a.string(1));
    byte[] secret = a.copyOfBytes(2);
    byte[] salt = a.copyOfBytes(3);
    byte[] info = a.copyOfBytes(4);
    int length = a.int32(5);
    return () -> Derivation.hkdf(digest, secret, salt, info, length);
  }

  /** (callback, password, salt, cost, block size, lanes, length) */
  private static Supplier<Object> scrypt(Arguments a) {
    byte[] password = a.copyOfBytes(1);
    byte[] salt = a.copyOfBytes(2);
    int cost = a.int32(3);
    int blockSize = a.int32(4);
    int lanes = a.int32(5);
    int length = a.int32(6);
    return () -> Derivation.scrypt(password, salt, cost, blockSize, lanes, length);
  }

  private static CipherRun run(Arguments a) {
    return a.opaque(0, CipherRun.class);
  }

  private static Object copyOf(MessageDigest digest) {
    try {
      return digest.clone();
    } catch (CloneNotSupportedException refused) {
      throw new IllegalStateException("This provider cannot copy a hash", refused);
    }
  }
}
