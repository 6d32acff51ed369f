package dev.gyre.node.crypto;

import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.engines.AESEngine;
import org.bouncycastle.crypto.modes.AEADCipher;
import org.bouncycastle.crypto.modes.CCMBlockCipher;
import org.bouncycastle.crypto.modes.OCBBlockCipher;
import org.bouncycastle.crypto.params.AEADParameters;
import org.bouncycastle.crypto.params.KeyParameter;
import org.jspecify.annotations.Nullable;

/** The modes that take a message in one piece: CCM, OCB and key wrap. */
final class WholeCipher {
  private final CipherKind kind;
  private final boolean encrypts;
  private final byte[] key;
  private final byte[] iv;

  WholeCipher(CipherKind kind, boolean encrypts, byte[] key, byte[] iv) {
    this.kind = kind;
    this.encrypts = encrypts;
    this.key = key;
    this.iv = iv;
  }

  /**
   * The tag follows the encrypted bytes. Null if the message is not authentic, or cannot be
   * wrapped.
   */
  byte @Nullable [] run(byte[] message, byte[] alsoAuthenticated, int tagSize) {
    try {
      return kind.mode().equals("wrap") ? wrap(message) : seal(message, alsoAuthenticated, tagSize);
    } catch (GeneralSecurityException | InvalidCipherTextException _) {
      return null;
    }
  }

  private byte[] wrap(byte[] message) throws GeneralSecurityException {
    Cipher cipher =
        Cipher.getInstance(kind.name().endsWith("pad") ? "AES/KWP/NoPadding" : "AES/KW/NoPadding");
    cipher.init(
        encrypts ? Cipher.ENCRYPT_MODE : Cipher.DECRYPT_MODE,
        new SecretKeySpec(key, "AES"),
        new IvParameterSpec(iv));
    return cipher.doFinal(message);
  }

  private byte[] seal(byte[] message, byte[] alsoAuthenticated, int tagSize)
      throws InvalidCipherTextException {
    AEADCipher cipher =
        kind.mode().equals("ccm")
            ? CCMBlockCipher.newInstance(AESEngine.newInstance())
            : new OCBBlockCipher(AESEngine.newInstance(), AESEngine.newInstance());
    cipher.init(
        encrypts,
        new AEADParameters(new KeyParameter(key), Byte.SIZE * tagSize, iv, alsoAuthenticated));
    byte[] output = new byte[cipher.getOutputSize(message.length)];
    cipher.doFinal(output, cipher.processBytes(message, 0, message.length, output, 0));
    return output;
  }
}
