package dev.gyre.node.crypto;

import dev.gyre.node.errors.JsError;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;

/** A whole message through AES, in the modes of Web Crypto. */
public final class AesMessage {
  private static final int BLOCK = 16;

  private final boolean encrypts;
  private final byte[] key;
  private final byte[] message;

  public AesMessage(boolean encrypts, byte[] key, byte[] message) {
    this.encrypts = encrypts;
    this.key = key;
    this.message = message;
  }

  public byte[] cbc(byte[] iv) {
    return CipherRun.whole(kind("cbc"), encrypts, key, iv, message);
  }

  /** Only the last {@code counterBits} of the block count, and they wrap to zero. */
  public byte[] ctr(byte[] firstBlock, int counterBits) {
    BigInteger period = BigInteger.ONE.shiftLeft(counterBits);
    BigInteger blocks = BigInteger.valueOf(Math.ceilDiv(message.length, BLOCK));
    if (blocks.compareTo(period) > 0) {
      throw failure("The message is so long that the counter would repeat");
    }
    BigInteger first = new BigInteger(1, firstBlock);
    BigInteger count = first.mod(period);
    long beforeWrap = period.subtract(count).min(blocks).longValue() * BLOCK;
    int split = (int) Math.min(beforeWrap, message.length);
    byte[] wrapped = firstBlock.clone();
    for (int bit = 0; bit < counterBits; bit++) {
      wrapped[BLOCK - 1 - bit / Byte.SIZE] &= (byte) ~(1 << (bit % Byte.SIZE));
    }
    return Bytes.join(count(firstBlock, 0, split), count(wrapped, split, message.length));
  }

  /** The tag follows the encrypted bytes. */
  public byte[] gcm(byte[] iv, byte[] alsoAuthenticated, int tagSize) {
    int end = encrypts ? message.length : message.length - tagSize;
    if (end < 0) {
      throw failure("The message is shorter than its tag");
    }
    CipherRun run = new CipherRun(kind("gcm"), encrypts, key, iv);
    run.authenticateAlso(alsoAuthenticated);
    byte[] text =
        Bytes.join(run.update(ByteBuffer.wrap(message, 0, end), false), run.finish(false));
    if (encrypts) {
      return Bytes.join(text, Arrays.copyOf(run.tag(), tagSize));
    }
    if (!run.hasTag(Arrays.copyOfRange(message, end, message.length))) {
      throw failure("The message is not authentic");
    }
    return text;
  }

  /** RFC 3394. */
  public byte[] keyWrap() {
    if (message.length < BLOCK) {
      throw failure("AES-KW needs at least " + BLOCK + " bytes");
    }
    return Providers.call(
        () -> {
          Cipher cipher = Cipher.getInstance("AES/KW/NoPadding");
          cipher.init(
              encrypts ? Cipher.ENCRYPT_MODE : Cipher.DECRYPT_MODE, new SecretKeySpec(key, "AES"));
          return cipher.doFinal(message);
        });
  }

  private byte[] count(byte[] block, int from, int to) {
    byte[] part = Arrays.copyOfRange(message, from, to);
    return CipherRun.whole(kind("ctr"), encrypts, key, block, part);
  }

  private CipherKind kind(String mode) {
    return CipherKind.named("aes-" + Byte.SIZE * key.length + "-" + mode);
  }

  private static JsError failure(String message) {
    return JsError.error("ERR_CRYPTO_OPERATION_FAILED", message);
  }
}
