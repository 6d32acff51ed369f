package dev.gyre.node.crypto;

import dev.gyre.node.errors.JsError;
import java.security.GeneralSecurityException;
import java.security.Signature;
import java.util.List;
import org.bouncycastle.asn1.ASN1BitString;
import org.bouncycastle.asn1.ASN1IA5String;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.jspecify.annotations.Nullable;

/** Reads an SPKAC: a public key and a challenge, signed with that key. */
final class SignedChallenge {
  private SignedChallenge() {}

  /** Its key as PEM, its challenge, and whether the signature fits; or null if it is malformed. */
  static @Nullable List<Object> read(byte[] der) {
    try {
      return Asn1.call(
          () -> {
            ASN1Sequence whole = Asn1.sequence(der);
            ASN1Sequence signed = ASN1Sequence.getInstance(whole.getObjectAt(0));
            AsymmetricKey key =
                AsymmetricKey.ofSpki(Asn1.der(signed.getObjectAt(0).toASN1Primitive()));
            return List.of(
                new KeyWriter(key, "spki", null, new byte[0]).pem(),
                ASN1IA5String.getInstance(signed.getObjectAt(1)).getString(),
                isSignedBy(key, whole, Asn1.der(signed)));
          });
    } catch (JsError _) {
      return null;
    }
  }

  private static boolean isSignedBy(AsymmetricKey key, ASN1Sequence whole, byte[] signed) {
    try {
      Signature signature =
          Signature.getInstance(
              AlgorithmIdentifier.getInstance(whole.getObjectAt(1)).getAlgorithm().getId());
      signature.initVerify(key.publicKey());
      signature.update(signed);
      return signature.verify(ASN1BitString.getInstance(whole.getObjectAt(2)).getBytes());
    } catch (GeneralSecurityException _) {
      return false;
    }
  }
}
