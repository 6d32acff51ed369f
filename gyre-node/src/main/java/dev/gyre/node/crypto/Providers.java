package dev.gyre.node.crypto;

import dev.gyre.node.access.Simulated;
import dev.gyre.node.errors.JsError;
import dev.gyre.node.host.Host;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Locale;
import java.util.UUID;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Calls into the JDK's providers, whose refusals become errors for JavaScript. */
public final class Providers {
  private static final SecureRandom RANDOM = new SecureRandom();

  private static final int WORTH_A_KEY = 1024;

  /** A call that a provider may refuse. */
  interface Call<T> {
    T run() throws GeneralSecurityException;
  }

  private Providers() {}

  /** The seed's, in a simulated run. */
  static SecureRandom randomOf(Host host) {
    Simulated simulated = host.hosting.simulated();
    return simulated == null ? RANDOM : simulated.secrets();
  }

  public static byte[] randomBytes(int count) {
    return randomBytes(count, RANDOM);
  }

  static UUID randomUuid(SecureRandom source) {
    ByteBuffer bits = ByteBuffer.wrap(randomBytes(16, source));
    // Six of the bits say that it is a random one.
    return new UUID((bits.getLong() & ~0xF000L) | 0x4000, (bits.getLong() >>> 2) | Long.MIN_VALUE);
  }

  static byte[] randomBytes(int count, SecureRandom source) {
    byte[] bytes = new byte[count];
    if (count < WORTH_A_KEY) {
      source.nextBytes(bytes);
      return bytes;
    }
    // The key stream of AES under a new key, as in OpenSSL's generator. The JDK's is far slower.
    try {
      Cipher stream = Cipher.getInstance("AES/CTR/NoPadding");
      stream.init(
          Cipher.ENCRYPT_MODE,
          new SecretKeySpec(randomBytes(32, source), "AES"),
          new IvParameterSpec(randomBytes(16, source)));
      // In pieces, since the JVM uses the processor's instructions only once it has seen many
      // calls.
      for (int at = 0; at < count; at += Math.min(WORTH_A_KEY, count - at)) {
        stream.update(bytes, at, Math.min(WORTH_A_KEY, count - at), bytes, at);
      }
      return bytes;
    } catch (GeneralSecurityException impossible) {
      throw new LinkageError("Every JDK has AES", impossible);
    }
  }

  static <T> T call(Call<T> call) {
    try {
      return call.run();
    } catch (GeneralSecurityException | IllegalArgumentException | IllegalStateException refused) {
      throw JsError.error("ERR_CRYPTO_OPERATION_FAILED", String.valueOf(refused.getMessage()));
    }
  }

  /** As OpenSSL words it. {@code number} is its own for the reason, in hexadecimal. */
  static JsError refusal(String number, String reason) {
    String code = "ERR_OSSL_" + reason.toUpperCase(Locale.ROOT).replace(' ', '_');
    return JsError.error(code, "error:" + number + ":Provider routines::" + reason)
        .with("library", "Provider routines")
        .with("reason", reason);
  }

  static JsError wrongKeyType() {
    return JsError.error(
        "ERR_OSSL_EVP_OPERATION_NOT_SUPPORTED_FOR_THIS_KEYTYPE",
        "operation not supported for this keytype");
  }

  static JsError unsupported(String what) {
    return JsError.error("ERR_GYRE_UNSUPPORTED", "Gyre does not support " + what);
  }
}
