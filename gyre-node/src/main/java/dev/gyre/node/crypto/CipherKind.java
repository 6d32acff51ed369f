package dev.gyre.node.crypto;

import dev.gyre.node.errors.JsError;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A symmetric cipher, as OpenSSL describes it.
 *
 * @param nid OpenSSL's number for it
 * @param oid empty if it cannot encrypt a PKCS #8 key
 */
public record CipherKind(
    String name,
    int nid,
    String algorithm,
    String mode,
    int keyLength,
    int ivLength,
    int blockSize,
    String oid) {
  public static final List<CipherKind> ALL = all();

  private static final List<Alias> ALIASES =
      List.of(
          new Alias("^aes(\\d+)$", "aes-$1-cbc"),
          new Alias("^id-aes(\\d+)-([gc]cm)$", "aes-$1-$2"),
          new Alias("^aes(\\d+)-wrap", "id-aes$1-wrap"),
          new Alias("^des3$", "des-ede3-cbc"),
          new Alias("^des-ede3-ecb$", "des-ede3"));

  public static Optional<CipherKind> find(String name) {
    String full = Alias.resolve(name.toLowerCase(Locale.ROOT), ALIASES);
    return ALL.stream().filter(kind -> kind.name.equals(full)).findFirst();
  }

  public static CipherKind named(String name) {
    return find(name)
        .orElseThrow(() -> JsError.error("ERR_CRYPTO_UNKNOWN_CIPHER", "Unknown cipher"));
  }

  public boolean isAuthenticated() {
    return mode.equals("gcm") || mode.equals("stream");
  }

  private static List<CipherKind> all() {
    List<CipherKind> kinds = new ArrayList<>();
    for (int size = 0; size < 3; size++) {
      int bytes = 16 + 8 * size;
      String prefix = "aes-" + 8 * bytes + "-";
      List<String> oldModes = List.of("ecb", "cbc", "ofb", "cfb");
      for (int i = 0; i < oldModes.size(); i++) {
        String mode = oldModes.get(i);
        String oid = "2.16.840.1.101.3.4.1." + (20 * size + i + 1);
        kinds.add(
            new CipherKind(
                prefix + mode,
                418 + 4 * size + i,
                "AES",
                mode,
                bytes,
                i == 0 ? 0 : 16,
                i < 2 ? 16 : 1,
                oid));
      }
      kinds.add(new CipherKind(prefix + "ctr", 904 + size, "AES", "ctr", bytes, 16, 1, ""));
      kinds.add(new CipherKind(prefix + "gcm", 895 + 3 * size, "AES", "gcm", bytes, 12, 1, ""));
      kinds.add(new CipherKind(prefix + "ccm", 896 + 3 * size, "AES", "ccm", bytes, 12, 1, ""));
      kinds.add(new CipherKind(prefix + "ocb", 958 + size, "AES", "ocb", bytes, 12, 16, ""));
      String wrap = "id-aes" + 8 * bytes + "-wrap";
      kinds.add(new CipherKind(wrap, 788 + size, "AES", "wrap", bytes, 8, 8, ""));
      kinds.add(new CipherKind(wrap + "-pad", 897 + 3 * size, "AES", "wrap", bytes, 4, 8, ""));
    }
    kinds.add(new CipherKind("chacha20-poly1305", 1018, "ChaCha20", "stream", 32, 12, 1, ""));
    kinds.add(new CipherKind("des-ede3", 33, "DESede", "ecb", 24, 0, 8, ""));
    kinds.add(new CipherKind("des-ede3-cbc", 44, "DESede", "cbc", 24, 8, 8, "1.2.840.113549.3.7"));
    return List.copyOf(kinds);
  }
}
