package dev.gyre.node.tls;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Between OpenSSL's names and lists of cipher suites, and the standard names of the JDK. */
public final class CipherSuites {
  /** The words of a list that select more than the suites that have them in their name. */
  private static final Map<String, List<String>> GROUPS =
      Map.of(
          "ECDHE", List.of("ECDH", "EECDH", "kECDHE", "kEECDH"),
          "DHE", List.of("DH", "EDH", "kDHE", "kEDH"),
          "RSA", List.of("aRSA"),
          "ECDSA", List.of("aECDSA"),
          "AES128", List.of("AES"),
          "AES256", List.of("AES"),
          "GCM", List.of("AESGCM"),
          "SHA", List.of("SHA1"));

  private CipherSuites() {}

  public static boolean isOfTls13(String standardName) {
    return !standardName.contains("_WITH_");
  }

  public static String opensslName(String standardName) {
    return isOfTls13(standardName)
        ? standardName
        : standardName
            .replaceAll("^TLS_(RSA_)?|WITH_|_CBC|(?<=POLY1305)_SHA256", "")
            .replace("AES_", "AES")
            .replace('_', '-');
  }

  /** A list that names no suite of TLS 1.3 leaves all of those on. */
  static List<String> select(String list, List<String> available) {
    Set<String> chosen = new LinkedHashSet<>();
    Set<String> banned = new HashSet<>();
    boolean namesTls13 = false;
    for (String word : list.replaceAll("@[\\w=]+", "").split("[:, ]+", -1)) {
      List<String> suites = matching(word.replaceFirst("^[!+-]", ""), available);
      if (word.startsWith("!")) {
        banned.addAll(suites);
      } else if (word.startsWith("-")) {
        suites.forEach(chosen::remove);
      } else if (word.startsWith("+")) {
        suites.stream().filter(chosen::remove).forEach(chosen::add);
      } else {
        chosen.addAll(suites);
        namesTls13 |= word.startsWith("TLS_");
      }
    }
    if (chosen.isEmpty()) {
      throw TlsErrors.of("no cipher match", "the JDK enables no suite of '" + list + "'");
    }
    List<String> selected = new ArrayList<>(chosen);
    if (!namesTls13) {
      selected.addAll(0, available.stream().filter(CipherSuites::isOfTls13).toList());
    }
    selected.removeAll(banned);
    return selected;
  }

  private static List<String> matching(String word, List<String> available) {
    List<String> wanted = Arrays.asList(word.split("\\+", -1));
    return available.stream().filter(suite -> wordsFor(suite).containsAll(wanted)).toList();
  }

  private static Set<String> wordsFor(String suite) {
    String name = opensslName(suite);
    Set<String> words = new HashSet<>(Set.of(name));
    if (!isOfTls13(suite)) {
      words.addAll(List.of("ALL", "DEFAULT", "HIGH", "TLSv1.2"));
      for (String part : name.split("-", -1)) {
        words.add(part);
        words.addAll(GROUPS.getOrDefault(part, List.of()));
      }
    }
    return words;
  }
}
