package dev.gyre.node.crypto;

import dev.gyre.node.errors.JsError;
import java.math.BigInteger;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.interfaces.DSAPublicKey;
import java.security.interfaces.ECKey;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.PSSParameterSpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.LinkedHashMap;
import java.util.Map;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.jspecify.annotations.Nullable;

/** A public key, with its private one if that is known. */
public record AsymmetricKey(KeyType type, PublicKey publicKey, @Nullable PrivateKey privateKey) {
  public static AsymmetricKey ofSpki(byte[] der) {
    SubjectPublicKeyInfo info =
        Asn1.call(() -> SubjectPublicKeyInfo.getInstance(Asn1.sequence(der)));
    KeyType type = KeyType.find(info.getAlgorithm()).orElseThrow(AsymmetricKey::undecodable);
    PublicKey key =
        Providers.call(() -> type.factory().generatePublic(new X509EncodedKeySpec(Asn1.der(info))));
    if (key instanceof ECPublicKey point && Curve.find(point).isPresent()) {
      key = CurvePoints.read(Curve.of(point), info.getPublicKeyData().getBytes());
    }
    return new AsymmetricKey(type, key, null);
  }

  public static AsymmetricKey ofPkcs8(byte[] der) {
    PrivateKeyInfo info = Asn1.call(() -> PrivateKeyInfo.getInstance(Asn1.sequence(der)));
    KeyType type = KeyType.find(info.getPrivateKeyAlgorithm()).orElseThrow(Asn1::malformed);
    PrivateKey key =
        Providers.call(
            () -> type.factory().generatePrivate(new PKCS8EncodedKeySpec(Asn1.der(info))));
    return new AsymmetricKey(type, Providers.call(() -> PublicHalves.of(type, key)), key);
  }

  /** OpenSSL reads the wrapper of a public key of any type, and fails only at its content. */
  private static JsError undecodable() {
    return JsError.error(
        "ERR_OSSL_EVP_DECODE_ERROR", "error:03000072:digital envelope routines::decode error");
  }

  public AsymmetricKey publicHalf() {
    return new AsymmetricKey(type, publicKey, null);
  }

  /** Node's asymmetricKeyDetails, with the exponent as digits. */
  public Map<String, Object> details() {
    Map<String, Object> details = new LinkedHashMap<>();
    switch (publicKey) {
      case RSAPublicKey rsa -> {
        details.put("modulusLength", rsa.getModulus().bitLength());
        details.put("publicExponent", rsa.getPublicExponent().toString());
        if (rsa.getParams() instanceof PSSParameterSpec pss) {
          String mask = ((MGF1ParameterSpec) pss.getMGFParameters()).getDigestAlgorithm();
          details.put("hashAlgorithm", Digest.named(pss.getDigestAlgorithm()).nodeName());
          details.put("mgf1HashAlgorithm", Digest.named(mask).nodeName());
          details.put("saltLength", pss.getSaltLength());
        }
      }
      case DSAPublicKey dsa -> {
        BigInteger modulus = dsa.getParams().getP();
        details.put("modulusLength", modulus.bitLength());
        details.put("divisorLength", dsa.getParams().getQ().bitLength());
      }
      case ECKey ec -> details.put("namedCurve", Curve.of(ec).nodeName());
      default -> {}
    }
    return details;
  }

  boolean isKoblitz() {
    return publicKey instanceof ECKey ec && Curve.of(ec) == Curve.SECP256K1;
  }

  PrivateKey secret() {
    if (privateKey == null) {
      throw Asn1.malformed();
    }
    return privateKey;
  }

  /** The key without the wrapper that names its type. */
  byte[] barePublic() {
    return SubjectPublicKeyInfo.getInstance(publicKey.getEncoded()).getPublicKeyData().getBytes();
  }

  byte[] barePrivate() {
    return PrivateKeyInfo.getInstance(secret().getEncoded()).getPrivateKey().getOctets();
  }
}
