package dev.gyre.node.crypto;

import dev.gyre.node.errors.JsError;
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
 * <p>The JDK gives nothing of an authenticated message until it has checked the tag, and in GCM and
 * OFB nothing of a block until that is full. Node gives each byte at once, and programs rely on it.
 * These ciphers only add a key stream, so decrypting is encrypting, and encrypting zeros gives the
 * rest of a block's stream. A second cipher encrypts the plain text once more, for the tag.
 */
public final class CipherRun {
  private static final int TAG_SIZE = 16;
  private static final int AES_BLOCK = 16;

  private final CipherKind kind;
  private final boolean encrypts;
  private final Cipher cipher;
  private final @Nullable Cipher authenticator;
  private final @Nullable CipherFeedback feedback;
  private byte[] heldBack = {};
  private ByteBuffer keyStream = ByteBuffer.allocate(0);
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
    authenticator = kind.isAuthenticated() ? open(kind, true, key, iv) : null;
    feedback = kind.mode().equals("cfb") ? new CipherFeedback(kind, encrypts, key, iv) : null;
  }

  static byte[] whole(CipherKind kind, boolean encrypts, byte[] key, byte[] iv, byte[] message) {
    CipherRun run = new CipherRun(kind, encrypts, key, iv);
    return Bytes.join(run.update(ByteBuffer.wrap(message), true), run.finish(true));
  }

  /** Returns false once the message has begun. */
  public boolean authenticateAlso(byte[] data) {
    if (size == 0 && authenticator != null) {
      authenticator.updateAAD(data);
    }
    return size == 0;
  }

  public byte[] update(ByteBuffer data, boolean padded) {
    byte[] input = new byte[data.remaining()];
    data.get(input);
    size += input.length;
    if (feedback != null) {
      return feedback.update(input);
    }
    if (kind.isAuthenticated() || kind.mode().equals("ofb")) {
      byte[] output = addKeyStream(input);
      if (authenticator != null) {
        authenticator.update(encrypts ? input : output);
      }
      return output;
    }
    byte[] output = Bytes.join(heldBack, orEmpty(cipher.update(input)));
    // The last block may turn out to be padding.
    boolean holds = padded && !encrypts && kind.blockSize() > 1 && size % kind.blockSize() == 0;
    int given = holds ? Math.max(0, output.length - kind.blockSize()) : output.length;
    heldBack = Arrays.copyOfRange(output, given, output.length);
    return Arrays.copyOf(output, given);
  }

  public byte[] finish(boolean padded) {
    if (authenticator != null) {
      byte[] tagged = Providers.call(authenticator::doFinal);
      tag = Arrays.copyOfRange(tagged, tagged.length - TAG_SIZE, tagged.length);
      return new byte[0];
    }
    boolean pads = padded && kind.blockSize() > 1;
    int missing = kind.blockSize() - (int) (size % kind.blockSize());
    if (pads && encrypts) {
      byte[] padding = new byte[missing];
      Arrays.fill(padding, (byte) missing);
      return Providers.call(() -> cipher.doFinal(padding));
    }
    if (missing != kind.blockSize() || (pads && size == 0)) {
      throw Providers.refusal("1C80006B", "wrong final block length");
    }
    byte[] last = Bytes.join(heldBack, Providers.call(cipher::doFinal));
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

  private byte[] addKeyStream(byte[] input) {
    byte[] output = new byte[input.length];
    int done = 0;
    for (; done < input.length && keyStream.hasRemaining(); done++) {
      output[done] = (byte) (input[done] ^ keyStream.get());
    }
    int left = input.length - done;
    if (left > 0) {
      int filled = Math.ceilDiv(left, AES_BLOCK) * AES_BLOCK;
      byte[] blocks = cipher.update(Arrays.copyOfRange(input, done, done + filled));
      System.arraycopy(blocks, 0, output, done, left);
      keyStream = ByteBuffer.wrap(Arrays.copyOfRange(blocks, left, filled));
    }
    return output;
  }

  private byte[] unpadded(byte[] last) {
    int count = last.length == 0 ? 0 : last[last.length - 1];
    boolean isValid = count > 0 && count <= last.length;
    for (int i = 1; isValid && i <= count; i++) {
      isValid = last[last.length - i] == count;
    }
    if (!isValid) {
      throw Providers.refusal("1C800064", "bad decrypt");
    }
    return Arrays.copyOf(last, last.length - count);
  }

  private static byte[] orEmpty(byte @Nullable [] bytes) {
    return bytes == null ? new byte[0] : bytes;
  }

  static Cipher open(CipherKind kind, boolean encrypts, byte[] key, byte[] iv) {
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
