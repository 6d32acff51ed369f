package dev.gyre.node.crypto;

import dev.gyre.node.errors.JsError;
import java.security.Key;
import java.security.interfaces.RSAKey;
import java.security.spec.MGF1ParameterSpec;
import java.util.Locale;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.spec.OAEPParameterSpec;
import javax.crypto.spec.PSource;

/** One block through RSA, with the private key if the key has one. */
public final class RsaCipher {
  private static final int PKCS1 = 1;
  private static final int NONE = 3;
  private static final int OAEP = 4;

  private RsaCipher() {}

  /** {@code padding} is OpenSSL's number. The digest and the label are OAEP's. */
  public static byte[] run(
      AsymmetricKey pair,
      boolean encrypts,
      int padding,
      Digest digest,
      byte[] label,
      byte[] block) {
    if (pair.type() != KeyType.RSA) {
      throw Providers.wrongKeyType();
    }
    int size = Math.ceilDiv(((RSAKey) pair.publicKey()).getModulus().bitLength(), Byte.SIZE);
    if (encrypts && padding == NONE && block.length < size) {
      throw refusal("0200007A", "data too small for key size");
    }
    Key key = pair.privateKey() != null ? pair.privateKey() : pair.publicKey();
    String scheme =
        switch (padding) {
          case PKCS1 -> "PKCS1Padding";
          case NONE -> "NoPadding";
          case OAEP -> "OAEPPadding";
          default -> throw Providers.unsupported("the RSA padding " + padding);
        };
    OAEPParameterSpec oaep =
        new OAEPParameterSpec(
            digest.jdkName,
            "MGF1",
            new MGF1ParameterSpec(digest.jdkName),
            new PSource.PSpecified(label));
    return Providers.call(
        () -> {
          Cipher cipher = Cipher.getInstance("RSA/ECB/" + scheme);
          cipher.init(
              encrypts ? Cipher.ENCRYPT_MODE : Cipher.DECRYPT_MODE,
              key,
              padding == OAEP ? oaep : null);
          try {
            return cipher.doFinal(block);
          } catch (BadPaddingException wrong) {
            if (padding == OAEP && !encrypts) {
              throw refusal("02000079", "oaep decoding error");
            }
            throw wrong;
          }
        });
  }

  /** As OpenSSL words it. {@code number} is its own for the reason, in hexadecimal. */
  static JsError refusal(String number, String reason) {
    String code = "ERR_OSSL_RSA_" + reason.toUpperCase(Locale.ROOT).replace(' ', '_');
    return JsError.error(code, "error:" + number + ":rsa routines::" + reason)
        .with("library", "rsa routines")
        .with("reason", reason);
  }
}
