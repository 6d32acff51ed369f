package dev.gyre.node.crypto;

import dev.gyre.node.engine.JsError;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;

/** Calls into the JDK's providers, whose refusals become errors for JavaScript. */
public final class Providers {
  public static final SecureRandom RANDOM = new SecureRandom();

  /** A call that a provider may refuse. */
  interface Call<T> {
    T run() throws GeneralSecurityException;
  }

  private Providers() {}

  public static byte[] randomBytes(int count) {
    byte[] bytes = new byte[count];
    RANDOM.nextBytes(bytes);
    return bytes;
  }

  static <T> T call(Call<T> call) {
    try {
      return call.run();
    } catch (GeneralSecurityException | IllegalArgumentException | IllegalStateException refused) {
      throw JsError.error("ERR_CRYPTO_OPERATION_FAILED", String.valueOf(refused.getMessage()));
    }
  }

  static JsError unsupported(String what) {
    return JsError.error("ERR_GYRE_UNSUPPORTED", "Gyre does not support " + what);
  }
}
