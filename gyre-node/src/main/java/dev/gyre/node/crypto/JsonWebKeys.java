package dev.gyre.node.crypto;

import dev.gyre.node.errors.JsError;
import java.math.BigInteger;
import java.security.interfaces.ECKey;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.bouncycastle.asn1.ASN1EncodableVector;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.util.BigIntegers;

/** Keys as JWK (RFC 7518 and RFC 8037). */
public final class JsonWebKeys {
  /** In the order of PKCS #1. */
  private static final List<String> RSA_PARTS = List.of("n", "e", "d", "p", "q", "dp", "dq", "qi");

  private static final byte[] UNCOMPRESSED = {4};

  private JsonWebKeys() {}

  public static Map<String, String> write(AsymmetricKey key) {
    boolean isPrivate = key.privateKey() != null;
    Map<String, String> jwk = new LinkedHashMap<>();
    switch (key.type()) {
      case RSA -> {
        jwk.put("kty", "RSA");
        ASN1Sequence numbers = Asn1.sequence(isPrivate ? key.barePrivate() : key.barePublic());
        for (int i = 0; i < (isPrivate ? RSA_PARTS.size() : 2); i++) {
          ASN1Integer number = (ASN1Integer) numbers.getObjectAt(isPrivate ? i + 1 : i);
          jwk.put(
              RSA_PARTS.get(i), text(BigIntegers.asUnsignedByteArray(number.getPositiveValue())));
        }
      }
      case EC -> {
        Curve curve = Curve.of((ECKey) key.publicKey());
        byte[] point = key.barePublic();
        jwk.put("kty", "EC");
        jwk.put("x", text(Arrays.copyOfRange(point, 1, 1 + curve.width())));
        jwk.put("y", text(Arrays.copyOfRange(point, 1 + curve.width(), point.length)));
        jwk.put("crv", curve.nistName());
        if (isPrivate) {
          jwk.put("d", text(BigIntegers.asUnsignedByteArray(curve.width(), RawKeys.scalarOf(key))));
        }
      }
      case X25519, X448, ED25519, ED448 -> {
        jwk.put("crv", key.type().jdkName);
        if (isPrivate) {
          jwk.put("d", text(RawKeys.seedOf(key.secret())));
        }
        jwk.put("x", text(key.barePublic()));
        jwk.put("kty", "OKP");
      }
      case RSA_PSS, DSA, DH ->
          throw JsError.error("ERR_CRYPTO_JWK_UNSUPPORTED_KEY_TYPE", "Unsupported JWK Key Type.");
    }
    return jwk;
  }

  /** {@code members} gives each member by its name, or throws. */
  public static AsymmetricKey read(Function<String, String> members, boolean isPrivate) {
    Function<String, byte[]> bytes = name -> decode(members.apply(name));
    String kind = members.apply("kty");
    if (kind.equals("RSA")) {
      ASN1EncodableVector numbers = new ASN1EncodableVector();
      if (isPrivate) {
        numbers.add(new ASN1Integer(0));
      }
      for (String name : RSA_PARTS.subList(0, isPrivate ? RSA_PARTS.size() : 2)) {
        numbers.add(new ASN1Integer(new BigInteger(1, bytes.apply(name))));
      }
      return KeyReader.fromDer(Asn1.der(new DERSequence(numbers)), null);
    }
    boolean isEc = kind.equals("EC");
    if (!isEc && !kind.equals("OKP")) {
      throw JsError.typeError(
          "ERR_INVALID_ARG_VALUE",
          "The property 'key.kty' must be one of: 'RSA', 'EC', 'OKP'. Received '" + kind + "'");
    }
    String curve = members.apply("crv");
    if (isEc) {
      return readEc(curve, bytes, isPrivate);
    }
    KeyType type = KeyType.named(curve);
    return isPrivate
        ? RawKeys.readPrivate(type, bytes.apply("d"))
        : RawKeys.readPublic(type, "", bytes.apply("x"));
  }

  private static AsymmetricKey readEc(
      String curve, Function<String, byte[]> bytes, boolean isPrivate) {
    // Some writers drop a coordinate's leading zeros, or add one as a sign.
    int width = Curve.named(curve).width();
    Function<String, byte[]> coordinate =
        bytes.andThen(
            it ->
                Providers.call(
                    () -> BigIntegers.asUnsignedByteArray(width, new BigInteger(1, it))));
    byte[] point = Bytes.join(UNCOMPRESSED, coordinate.apply("x"), coordinate.apply("y"));
    if (!isPrivate) {
      return RawKeys.readPublic(KeyType.EC, curve, point);
    }
    AsymmetricKey key = RawKeys.readScalar(curve, bytes.apply("d"));
    if (!Arrays.equals(point, key.barePublic())) {
      throw JsError.typeError(
          "ERR_CRYPTO_INVALID_JWK", "Invalid JWK EC key: x and y do not belong to d");
    }
    return key;
  }

  /** Node takes either alphabet. */
  private static byte[] decode(String text) {
    return Providers.call(
        () -> Base64.getUrlDecoder().decode(text.replace('+', '-').replace('/', '_')));
  }

  private static String text(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
