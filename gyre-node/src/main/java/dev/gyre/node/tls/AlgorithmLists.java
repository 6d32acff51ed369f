package dev.gyre.node.tls;

import dev.gyre.node.errors.JsError;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * OpenSSL's lists of groups and of signature algorithms, in the JDK's names. A list allows, so what
 * only OpenSSL has can be left out, as long as something remains.
 */
public final class AlgorithmLists {
  private static final Pattern GROUP =
      Pattern.compile("x25519|x448|secp(256|384|521)r1|ffdhe(2048|3072|4096|6144|8192)");
  private static final Pattern GROUP_OF_OPENSSL =
      Pattern.compile("\\w*mlkem\\d+|sec[pt]\\d+[kr]\\d|brainpoolp\\w+|prime192v1|[pkb]-\\d+");
  private static final Pattern SCHEME =
      Pattern.compile(
          "ed25519|ed448|rsa_(pkcs1|pss_rsae|pss_pss)_sha(256|384|512)"
              + "|ecdsa_secp(256r1_sha256|384r1_sha384|521r1_sha512)");
  private static final Pattern SCHEME_OF_OPENSSL =
      Pattern.compile("mldsa\\d+|ecdsa_brainpool\\w+|dsa[+_]sha\\d+|[\\w-]+[+_]sha(1|224)");

  private AlgorithmLists() {}

  /** Empty for the defaults. */
  public static List<String> groups(String list) {
    return list.equals("auto")
        ? List.of()
        : read(list, AlgorithmLists::groupsOf, GROUP, GROUP_OF_OPENSSL, "ECDH curve");
  }

  /** Empty for the defaults. */
  public static List<String> signatureSchemes(String list) {
    return read(list, AlgorithmLists::schemesOf, SCHEME, SCHEME_OF_OPENSSL, "sigalgs");
  }

  private static List<String> read(
      String list,
      Function<String, List<String>> translate,
      Pattern usable,
      Pattern foreign,
      String what) {
    if (list.isEmpty()) {
      return List.of();
    }
    // A question mark excuses an unknown name; a star and a slash only rank the groups.
    List<String> names =
        Arrays.stream(list.toLowerCase(Locale.ROOT).replace("*", "").split("[:/]", -1))
            .flatMap(
                word -> {
                  List<String> meant = translate.apply(word.replace("?", "").strip());
                  if (usable.matcher(meant.getFirst()).matches()) {
                    return meant.stream();
                  }
                  if (word.startsWith("?") || foreign.matcher(word).matches()) {
                    return Stream.<String>empty();
                  }
                  throw JsError.error("ERR_CRYPTO_OPERATION_FAILED", "Failed to set " + what);
                })
            .distinct()
            .toList();
    if (names.isEmpty()) {
      throw JsError.error(
          "ERR_GYRE_UNSUPPORTED", "Gyre does not support any " + what + " of '" + list + "'");
    }
    return names;
  }

  private static List<String> groupsOf(String word) {
    return switch (word) {
      case "prime256v1", "p-256" -> List.of("secp256r1");
      case "p-384" -> List.of("secp384r1");
      case "p-521" -> List.of("secp521r1");
      case "default" -> List.of("x25519", "secp256r1", "x448", "secp384r1", "secp521r1");
      default -> List.of(word);
    };
  }

  private static List<String> schemesOf(String word) {
    String digest = word.substring(word.indexOf('+') + 1);
    return switch (word.substring(0, word.indexOf('+') + 1)) {
      case "rsa+" -> List.of("rsa_pkcs1_" + digest);
      case "rsa-pss+", "pss+" -> List.of("rsa_pss_rsae_" + digest, "rsa_pss_pss_" + digest);
      case "ecdsa+" ->
          List.of("ecdsa_secp" + digest.replace("sha", "").replace("512", "521") + "r1_" + digest);
      default -> List.of(word);
    };
  }
}
