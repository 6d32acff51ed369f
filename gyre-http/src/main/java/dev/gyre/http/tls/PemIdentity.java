package dev.gyre.http.tls;

import dev.gyre.http.tls.trust.PemBlock;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.security.interfaces.RSAKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.List;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.jspecify.annotations.Nullable;

/** A certificate chain, and the private key of its first certificate. */
record PemIdentity(List<X509Certificate> chain, PrivateKey key) {
  private static final byte DER_SEQUENCE = 0x30;
  private static final byte DER_OCTET_STRING = 0x04;
  private static final byte[] DER_ZERO = {0x02, 1, 0};

  static PemIdentity read(Path chainFile, Path keyFile, char @Nullable [] password) {
    List<X509Certificate> chain = PemFile.read(chainFile).certificates();
    PublicKey certified = chain.getFirst().getPublicKey();
    PKCS8EncodedKeySpec encoded = toPkcs8(keyFile, password, certified);
    String mismatch =
        "The key in %s does not match the first certificate in %s".formatted(keyFile, chainFile);
    try {
      PrivateKey key = KeyFactory.getInstance(certified.getAlgorithm()).generatePrivate(encoded);
      if (!arePair(key, certified)) {
        throw new IllegalArgumentException(mismatch);
      }
      return new PemIdentity(chain, key);
    } catch (GeneralSecurityException unusable) {
      throw new IllegalArgumentException(
          mismatch + ": it is not a valid " + certified.getAlgorithm() + " key", unusable);
    }
  }

  private static PKCS8EncodedKeySpec toPkcs8(
      Path file, char @Nullable [] password, PublicKey certified) {
    PemBlock block = PemFile.read(file).privateKey();
    if (block.text().contains("Proc-Type:")) {
      throw new IllegalArgumentException(
          file + " has OpenSSL's legacy encryption; convert it with: openssl pkcs8 -topk8");
    }
    byte[] der;
    try {
      der = block.bytes();
    } catch (IllegalArgumentException damaged) {
      throw new IllegalArgumentException(file + " holds a damaged key", damaged);
    }
    return switch (block.label()) {
      case "PRIVATE KEY" -> new PKCS8EncodedKeySpec(der);
      case "ENCRYPTED PRIVATE KEY" -> decrypt(file, der, password);
      // PKCS#8 is these forms with the name of the algorithm, which the certificate has too.
      case "RSA PRIVATE KEY", "EC PRIVATE KEY" ->
          new PKCS8EncodedKeySpec(
              element(
                  DER_SEQUENCE, DER_ZERO, algorithmOf(certified), element(DER_OCTET_STRING, der)));
      default ->
          throw new IllegalArgumentException(file + " holds an unsupported " + block.label());
    };
  }

  private static PKCS8EncodedKeySpec decrypt(Path file, byte[] der, char @Nullable [] password) {
    if (password == null) {
      throw new IllegalArgumentException("The key in " + file + " needs a password");
    }
    try {
      return new EncryptedPrivateKeyInfo(der)
          .getKeySpec(SecretKeyFactory.getInstance("PBE").generateSecret(new PBEKeySpec(password)));
    } catch (IOException | GeneralSecurityException failure) {
      throw new IllegalArgumentException(
          "Cannot decrypt the key in "
              + file
              + ": the password is wrong, or the JDK lacks its cipher",
          failure);
    }
  }

  private static boolean arePair(PrivateKey key, PublicKey certified)
      throws GeneralSecurityException {
    if (key instanceof RSAKey ours && certified instanceof RSAKey theirs) {
      return ours.getModulus().equals(theirs.getModulus());
    }
    String algorithm = key.getAlgorithm();
    Signature signature =
        Signature.getInstance(algorithm.equals("EC") ? "SHA256withECDSA" : algorithm);
    signature.initSign(key);
    signature.update(certified.getEncoded());
    byte[] signed = signature.sign();
    signature.initVerify(certified);
    signature.update(certified.getEncoded());
    return signature.verify(signed);
  }

  /** The first element of a SubjectPublicKeyInfo, which is always shorter than 128 bytes. */
  private static byte[] algorithmOf(PublicKey key) {
    byte[] info = key.getEncoded();
    int start = 2 + (info[1] < 0 ? info[1] & 0x7f : 0);
    return Arrays.copyOfRange(info, start, start + 2 + info[start + 1]);
  }

  private static byte[] element(byte tag, byte[]... parts) {
    int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
    int lengthBytes = length < 0x80 ? 0 : (39 - Integer.numberOfLeadingZeros(length)) / 8;
    ByteBuffer out = ByteBuffer.allocate(2 + lengthBytes + length).put(tag);
    out.put((byte) (lengthBytes == 0 ? length : 0x80 | lengthBytes));
    for (int place = lengthBytes - 1; place >= 0; place--) {
      out.put((byte) (length >> (8 * place)));
    }
    Arrays.stream(parts).forEach(out::put);
    return out.array();
  }
}
