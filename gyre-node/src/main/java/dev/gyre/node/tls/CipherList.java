package dev.gyre.node.tls;

import dev.gyre.http.tls.trust.SecurityLevel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Stream;

/** What one of OpenSSL's cipher lists says: suites by standard name, and a security level. */
public record CipherList(List<String> suites, SecurityLevel level) {
  /** A list that names no suite of TLS 1.3 leaves all of those on. */
  public static CipherList parse(String list) {
    SequencedSet<String> chosen = new LinkedHashSet<>();
    // One that was taken out comes back ahead of those that were never in.
    SequencedSet<String> order = new LinkedHashSet<>(CipherSuites.WORDS.keySet());
    Set<String> banned = new HashSet<>();
    SecurityLevel level = SecurityLevel.DEFAULT;
    boolean namesTls13 = false;
    for (String word : list.split("[:;, ]+|(?=@)", -1)) {
      List<String> suites = matching(word.replaceFirst("^[!+-]", ""), order);
      if (word.matches("@SECLEVEL=[0-5]")) {
        level = new SecurityLevel(word.charAt(word.length() - 1) - '0');
      } else if (word.equals("@STRENGTH")) {
        Comparator<String> strongestFirst = Comparator.comparing(CipherSuites::keyBits).reversed();
        chosen.stream().sorted(strongestFirst).toList().forEach(chosen::addLast);
      } else if (word.startsWith("@")) {
        throw TlsErrors.of("invalid command", word);
      } else if (word.startsWith("!")) {
        banned.addAll(suites);
      } else if (word.startsWith("-")) {
        List<String> removed = chosen.stream().filter(suites::contains).toList();
        removed.forEach(chosen::remove);
        removed.reversed().stream().filter(order::contains).forEach(order::addFirst);
      } else if (word.startsWith("+")) {
        chosen.stream().filter(suites::contains).toList().forEach(chosen::addLast);
      } else {
        chosen.addAll(suites);
        namesTls13 |= word.startsWith("TLS_");
      }
    }
    chosen.removeAll(banned);
    if (chosen.isEmpty()) {
      throw TlsErrors.of("no cipher match", "no suite that Gyre has is in '" + list + "'");
    }
    List<String> selected = new ArrayList<>(namesTls13 ? List.of() : CipherSuites.OF_TLS_13);
    selected.addAll(chosen);
    selected.removeAll(banned);
    return new CipherList(strongEnough(selected, level), level);
  }

  private static List<String> strongEnough(List<String> suites, SecurityLevel level) {
    return suites.stream()
        .filter(suite -> CipherSuites.keyBits(suite) >= level.leastBits())
        .filter(suite -> level.level() < 3 || !suite.startsWith("TLS_RSA_"))
        .filter(suite -> level.level() < 4 || !suite.endsWith("_SHA"))
        .toList();
  }

  private static List<String> matching(String word, SequencedSet<String> order) {
    List<String> wanted = List.of(word.split("\\+", -1));
    return Stream.concat(
            CipherSuites.OF_TLS_13.stream().filter(word::equals),
            order.stream()
                .filter(
                    suite -> CipherSuites.WORDS.getOrDefault(suite, Set.of()).containsAll(wanted)))
        .toList();
  }
}
