package dev.gyre.node.crypto;

import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.JsValue;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.host.Host;
import dev.gyre.node.host.Jobs;
import java.security.SecureRandom;
import java.security.spec.PSSParameterSpec;
import java.util.Arrays;
import java.util.function.Supplier;

/** Asymmetric keys, and what is done with them. */
public final class KeysBinding {
  private KeysBinding() {}

  public static void install(Exports exports, Host host) {
    exports.function("curves", _ -> Arrays.stream(Curve.values()).map(Curve::nodeName).toList());
    exports.function("read", KeysBinding::read);
    exports.function("readSpki", a -> new Opaque(AsymmetricKey.ofSpki(a.copyOfBytes(0))));
    exports.function("readPkcs8", a -> new Opaque(AsymmetricKey.ofPkcs8(a.copyOfBytes(0))));
    exports.function("primeBits", a -> KeyReader.primeBitsFromPem(a.copyOfBytes(0)).orElse(null));
    exports.function("readJwk", KeysBinding::readJwk);
    exports.function("write", KeysBinding::write);
    exports.function("writeJwk", a -> JsonWebKeys.write(key(a, 0)));
    exports.function("type", a -> key(a, 0).type().nodeName());
    exports.function("isPrivate", a -> key(a, 0).privateKey() != null);
    exports.function("details", a -> key(a, 0).details());
    exports.function("publicHalf", a -> new Opaque(key(a, 0).publicHalf()));
    installRawForms(exports);
    Jobs.define(exports, host, "rsa", KeysBinding::rsa);
    Jobs.define(exports, host, "generateKeyPair", a -> generate(a, Providers.randomOf(host)));
    Jobs.define(exports, host, "diffieHellman", KeysBinding::agree);
    Jobs.define(exports, host, "sign", a -> signOrVerify(a, true));
    Jobs.define(exports, host, "verify", a -> signOrVerify(a, false));
  }

  private static void installRawForms(Exports exports) {
    exports.function(
        "readRaw",
        a ->
            new Opaque(
                RawKeys.readPublic(KeyType.named(a.string(0)), a.string(1), a.copyOfBytes(2))));
    exports.function("writeRaw", a -> RawKeys.writePublic(key(a, 0), a.bool(1)));
    exports.function(
        "readScalar", a -> new Opaque(RawKeys.readScalar(a.string(0), a.copyOfBytes(1))));
    exports.function("writeScalar", a -> RawKeys.writeScalar(key(a, 0)));
  }

  /** (bytes, is PEM, wants a private key, passphrase) */
  private static Opaque read(Arguments a) {
    byte[] passphrase = a.isAbsent(3) ? null : a.copyOfBytes(3);
    return new Opaque(
        a.bool(1)
            ? KeyReader.fromPem(a.copyOfBytes(0), a.bool(2), passphrase)
            : KeyReader.fromDer(a.copyOfBytes(0), passphrase));
  }

  /** (a function from a member's name to its text, wants a private key) */
  private static Opaque readJwk(Arguments a) {
    JsValue members = a.value(0);
    return new Opaque(JsonWebKeys.read(name -> members.call(name).toString(), a.bool(1)));
  }

  /** (key, structure, is PEM, cipher, passphrase) */
  private static Object write(Arguments a) {
    CipherKind cipher = a.isAbsent(3) ? null : CipherKind.named(a.string(3));
    KeyWriter writer = new KeyWriter(key(a, 0), a.string(1), cipher, a.copyOfBytes(4));
    return a.bool(2) ? writer.pem() : writer.der();
  }

  /** (callback, type, bits, exponent, curve, and for RSA-PSS: digest, mask digest, salt length) */
  private static Supplier<Object> generate(Arguments a, SecureRandom random) {
    KeyType type = KeyType.named(a.string(1));
    PSSParameterSpec pss =
        a.isAbsent(5)
            ? null
            : KeyPairs.pss(Digest.named(a.string(5)), Digest.named(a.string(6)), a.int32(7));
    KeyPairs.Options options = new KeyPairs.Options(a.int32(2), a.int64(3), a.string(4), pss);
    return () -> new Opaque(KeyPairs.generate(type, options, random));
  }

  /** (callback, key, encrypts, padding, digest, label, block) */
  private static Supplier<Object> rsa(Arguments a) {
    AsymmetricKey key = key(a, 1);
    boolean encrypts = a.bool(2);
    int padding = a.int32(3);
    Digest digest = Digest.named(a.string(4));
    byte[] label = a.copyOfBytes(5);
    byte[] block = a.copyOfBytes(6);
    return () -> RsaCipher.run(key, encrypts, padding, digest, label, block);
  }

  private static Supplier<Object> agree(Arguments a) {
    AsymmetricKey own = key(a, 1);
    AsymmetricKey other = key(a, 2);
    return () -> KeyPairs.agree(own, other);
  }

  /** (callback, key, digest, padding, salt length, is fixed-width, context, message, signature) */
  private static Supplier<Object> signOrVerify(Arguments a, boolean signs) {
    Digest digest = a.isAbsent(2) ? null : Digest.named(a.string(2));
    Integer padding = a.isAbsent(3) ? null : a.int32(3);
    Integer saltLength = a.isAbsent(4) ? null : a.int32(4);
    var options = new Signing.Options(digest, padding, saltLength, a.bool(5));
    Signing signing = new Signing(key(a, 1), options, a.copyOfBytes(6));
    byte[] message = a.copyOfBytes(7);
    byte[] signature = a.copyOfBytes(8);
    return () -> signs ? signing.sign(message) : signing.verify(message, signature);
  }

  private static AsymmetricKey key(Arguments a, int index) {
    return a.opaque(index, AsymmetricKey.class);
  }
}
