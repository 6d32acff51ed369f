package dev.gyre.node.tls;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The cipher suites that OpenSSL and a JDK can share, and what OpenSSL calls them. */
public final class CipherSuites {
  static final List<String> OF_TLS_13 =
      List.of("TLS_AES_256_GCM_SHA384", "TLS_CHACHA20_POLY1305_SHA256", "TLS_AES_128_GCM_SHA256");

  private static final List<String> CIPHERS =
      List.of(
          "AES_256_GCM_SHA384",
          "CHACHA20_POLY1305_SHA256",
          "AES_128_GCM_SHA256",
          "AES_256_CBC_SHA384",
          "AES_128_CBC_SHA256",
          "AES_256_CBC_SHA",
          "AES_128_CBC_SHA");

  /** Those of TLS 1.2 in OpenSSL's order, each with the words of a list that select it. */
  static final Map<String, Set<String>> WORDS = describeAll();

  private CipherSuites() {}

  public static String opensslName(String standardName) {
    return !standardName.contains("_WITH_")
        ? standardName
        : standardName
            .replaceAll("^TLS_(RSA_)?|WITH_|_CBC|(?<=POLY1305)_SHA256", "")
            .replace("AES_", "AES")
            .replace('_', '-');
  }

  static int keyBits(String suite) {
    return suite.contains("AES_128") ? 128 : 256;
  }

  private static Map<String, Set<String>> describeAll() {
    Map<String, Set<String>> all = new LinkedHashMap<>();
    for (List<String> exchanges :
        List.of(List.of("ECDHE_ECDSA", "ECDHE_RSA", "DHE_DSS", "DHE_RSA"), List.of("RSA"))) {
      for (String cipher : CIPHERS) {
        for (String exchange : exchanges) {
          if (exchange.endsWith("_RSA") || exchange.startsWith("EC") || cipher.startsWith("AES")) {
            String own =
                exchange.startsWith("EC") ? cipher : cipher.replace("CBC_SHA384", "CBC_SHA256");
            String suite = "TLS_" + exchange + "_WITH_" + own;
            Set<String> words = new HashSet<>(List.of(opensslName(suite), "ALL", "HIGH"));
            words.addAll(wordsForExchange(exchange));
            words.addAll(wordsForCipher(own, exchange.startsWith("EC")));
            all.put(suite, words);
          }
        }
      }
    }
    return all;
  }

  /** A bare RSA means the key exchange, so banning it leaves ECDHE-RSA. */
  private static List<String> wordsForExchange(String exchange) {
    String words =
        switch (exchange) {
          case "ECDHE_ECDSA" -> "ECDHE ECDH EECDH kECDHE kEECDH ECDSA aECDSA DEFAULT";
          case "ECDHE_RSA" -> "ECDHE ECDH EECDH kECDHE kEECDH aRSA DEFAULT";
          case "DHE_DSS" -> "DHE DH EDH kDHE kEDH DSS aDSS";
          case "DHE_RSA" -> "DHE DH EDH kDHE kEDH aRSA DEFAULT";
          default -> "RSA kRSA aRSA DEFAULT";
        };
    return List.of(words.split(" ", -1));
  }

  /** A version selects the suites that came with it, and a digest those that use it as a MAC. */
  private static List<String> wordsForCipher(String cipher, boolean isElliptic) {
    if (cipher.startsWith("CHACHA20")) {
      return List.of("CHACHA20", "TLSv1.2");
    }
    List<String> words = new ArrayList<>(List.of("AES", "AES" + keyBits(cipher), "FIPS"));
    if (cipher.contains("GCM")) {
      words.addAll(List.of("AESGCM", "TLSv1.2"));
    } else if (!cipher.endsWith("SHA")) {
      words.addAll(List.of("CBC", cipher.substring(cipher.indexOf("SHA")), "TLSv1.2"));
    } else {
      words.addAll(List.of("CBC", "SHA", "SHA1"));
      words.addAll(isElliptic ? List.of("TLSv1", "TLSv1.0") : List.of("SSLv3"));
    }
    return words;
  }
}
