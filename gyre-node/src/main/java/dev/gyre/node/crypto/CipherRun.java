package dev.gyre.node.crypto;

import dev.gyre.node.engine.JsError;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Locale;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * One message through a cipher. It pads by itself, since Node lets a program decide on that last.
 *
 * <p>The JDK gives nothing of an authenticated message until it has checked the tag, where Node
 * streams. These ciphers are their own inverse, so decrypting is encrypting; encrypting the result
 * once more gives the tag to check.
 */
public final class CipherRun {
  private static final int TAG_SIZE = 16;

  private final CipherKind kind;
  private final boolean encrypts;
  private final Cipher cipher;
  private final @Nullable Cipher authenticator;
  private byte[] heldBack = {};
  private long size;
  private byte[] tag = {};

  public CipherRun(CipherKind kind, boolean encrypts, byte[] key, byte[] iv) {
    if (kind.mode().equals("gcm") ? iv.length == 0 : iv.length != kind.ivLength()) {
      throw JsError.typeError("ERR_CRYPTO_INVALID_IV", "Invalid initialization vector");
    }
    if (key.length != kind.keyLength()) {
      throw JsError.rangeError("ERR_CRYPTO_INVALID_KEYLEN", "Invalid key length");
    }
    this.kind = kind;
    this.encrypts = encrypts;
    cipher = open(kind, encrypts || kind.isAuthenticated(), key, iv);
    authenticator = kind.isAuthenticated() && !encrypts ? open(kind, true, key, iv) : null;
  }

  static byte[] whole(CipherKind kind, boolean encrypts, byte[] key, byte[] iv, byte[] message) {
    CipherRun run = new CipherRun(kind, encrypts, key, iv);
    return Der.join(run.update(ByteBuffer.wrap(message), true), run.finish(true));
  }

  /** Returns false once the message has begun. */
  public boolean authenticateAlso(byte[] data) {
    if (size == 0) {
      cipher.updateAAD(data);
      if (authenticator != null) {
        authenticator.updateAAD(data);
      }
    }
    return size == 0;
  }

  public byte[] update(ByteBuffer data, boolean padded) {
    byte[] input = new byte[data.remaining()];
    data.get(input);
    size += input.length;
    byte[] output = Der.join(heldBack, orEmpty(cipher.update(input)));
    if (authenticator != null) {
      authenticator.update(output);
    }
    // The last block may turn out to be padding.
    boolean holds = padded && !encrypts && kind.blockSize() > 1 && size % kind.blockSize() == 0;
    int given = holds ? Math.max(0, output.length - kind.blockSize()) : output.length;
    heldBack = Arrays.copyOfRange(output, given, output.length);
    return Arrays.copyOf(output, given);
  }

  public byte[] finish(boolean padded) {
    if (kind.isAuthenticated()) {
      return finishAuthenticated();
    }
    boolean pads = padded && kind.blockSize() > 1;
    int missing = kind.blockSize() - (int) (size % kind.blockSize());
    if (pads && encrypts) {
      byte[] padding = new byte[missing];
      Arrays.fill(padding, (byte) missing);
      return Providers.call(() -> cipher.doFinal(padding));
    }
    if (missing != kind.blockSize() || (pads && size == 0)) {
      throw failure("ERR_OSSL_WRONG_FINAL_BLOCK_LENGTH", "1C80006B", "wrong final block length");
    }
    byte[] last = Der.join(heldBack, Providers.call(cipher::doFinal));
    return pads ? unpadded(last) : last;
  }

  /** After encrypting. */
  public byte[] tag() {
    return tag.clone();
  }

  /** After decrypting. A shorter tag is compared with the start of the whole one. */
  public boolean hasTag(byte[] given) {
    return given.length > 0 && MessageDigest.isEqual(given, Arrays.copyOf(tag, given.length));
  }

  private byte[] finishAuthenticated() {
    byte[] sealed = Providers.call(cipher::doFinal);
    byte[] last = Arrays.copyOf(sealed, sealed.length - TAG_SIZE);
    Cipher again = authenticator;
    byte[] tagged = again == null ? sealed : Providers.call(() -> again.doFinal(last));
    tag = Arrays.copyOfRange(tagged, tagged.length - TAG_SIZE, tagged.length);
    return last;
  }

  private byte[] unpadded(byte[] last) {
    int count = last.length == 0 ? 0 : last[last.length - 1];
    boolean isValid = count > 0 && count <= last.length;
    for (int i = 1; isValid && i <= count; i++) {
      isValid = last[last.length - i] == count;
    }
    if (!isValid) {
      throw failure("ERR_OSSL_BAD_DECRYPT", "1C800064", "bad decrypt");
    }
    return Arrays.copyOf(last, last.length - count);
  }

  private static JsError failure(String code, String number, String reason) {
    return JsError.error(code, "error:" + number + ":Provider routines::" + reason)
        .with("library", "Provider routines")
        .with("reason", reason);
  }

  private static byte[] orEmpty(byte @Nullable [] bytes) {
    return bytes == null ? new byte[0] : bytes;
  }

  private static Cipher open(CipherKind kind, boolean encrypts, byte[] key, byte[] iv) {
    String mode = kind.mode().toUpperCase(Locale.ROOT);
    String name =
        mode.equals("STREAM") ? "ChaCha20-Poly1305" : kind.algorithm() + "/" + mode + "/NoPadding";
    return Providers.call(
        () -> {
          Cipher cipher = Cipher.getInstance(name);
          cipher.init(
              encrypts ? Cipher.ENCRYPT_MODE : Cipher.DECRYPT_MODE,
              new SecretKeySpec(key, kind.algorithm()),
              mode.equals("GCM")
                  ? new GCMParameterSpec(8 * TAG_SIZE, iv)
                  : iv.length > 0 ? new IvParameterSpec(iv) : null);
          return cipher;
        });
  }
}
