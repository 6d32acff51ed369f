package dev.gyre.node.crypto;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.node.engine.JsError;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads keys: SPKI, PKCS #1, PKCS #8, SEC 1 and certificates, each known by its structure. */
public final class KeyReader {
  private static final Pattern BLOCK =
      Pattern.compile(
          "-----BEGIN ([A-Z ]*KEY|CERTIFICATE)-----\\s*"
              + "(?:Proc-Type:.*\\s+DEK-Info: *([\\w-]+),((?:\\p{XDigit}{2})+))?([\\w+/=\\s]*)-----END");

  private KeyReader() {}

  /** Takes the first block that is of the kind wanted; a private key serves as a public one too. */
  public static AsymmetricKey fromPem(
      byte[] text, boolean wantsPrivate, byte @Nullable [] passphrase) {
    for (Matcher block = BLOCK.matcher(new String(text, ISO_8859_1)); block.find(); ) {
      if (!wantsPrivate || block.group(1).contains("PRIVATE")) {
        byte[] der = Providers.call(() -> Base64.getMimeDecoder().decode(block.group(4)));
        if (block.group(2) != null) {
          byte[] iv = HexFormat.of().parseHex(block.group(3));
          der =
              KeyEncryption.traditional(
                  false, der, CipherKind.named(block.group(2)), iv, required(passphrase));
        }
        return fromDer(der, passphrase);
      }
    }
    throw Der.malformed();
  }

  public static AsymmetricKey fromDer(byte[] bytes, byte @Nullable [] passphrase) {
    Der key = Der.parse(bytes);
    Der second = key.get(1);
    if (key.get(0).tag == Der.SEQUENCE) {
      return switch (second.tag) {
        case Der.BIT_STRING -> AsymmetricKey.ofSpki(bytes);
        case Der.OCTET_STRING ->
            AsymmetricKey.ofPkcs8(KeyEncryption.openPkcs8(key, required(passphrase)));
        default -> CertificateFields.keyOf(Certificates.fromDer(bytes));
      };
    }
    Der rsa = Der.sequence(Der.oid(KeyType.RSA.oid), Der.nest(Der.NULL));
    List<Der> parts = key.parts();
    return switch (second.tag) {
      case Der.SEQUENCE -> AsymmetricKey.ofPkcs8(bytes);
      case Der.OCTET_STRING ->
          wrapped(
              Der.sequence(Der.oid(KeyType.EC.oid), key.get(2).get(0)),
              Der.sequence(key.get(0), second).encoded());
      case Der.INTEGER ->
          switch (parts.size()) {
            case 2 -> AsymmetricKey.ofSpki(Der.sequence(rsa, Der.bits(bytes)).encoded());
            case 6 ->
                wrapped(
                    Der.sequence(
                        Der.oid(KeyType.DSA.oid), Der.sequence(second, key.get(2), key.get(3))),
                    key.get(5).encoded());
            default -> wrapped(rsa, bytes);
          };
      default -> throw Der.malformed();
    };
  }

  static AsymmetricKey wrapped(Der algorithm, byte[] barePrivate) {
    return AsymmetricKey.ofPkcs8(
        Der.sequence(Der.integer(0), algorithm, new Der(Der.OCTET_STRING, barePrivate)).encoded());
  }

  private static byte[] required(byte @Nullable [] passphrase) {
    if (passphrase == null) {
      throw JsError.error(
          "ERR_OSSL_CRYPTO_INTERRUPTED_OR_CANCELLED",
          "error:07880109:common libcrypto routines::interrupted or cancelled");
    }
    return passphrase;
  }
}
