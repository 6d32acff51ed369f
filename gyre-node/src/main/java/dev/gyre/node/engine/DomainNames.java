package dev.gyre.node.engine;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.graalvm.shadowed.com.ibm.icu.text.IDNA;

/**
 * International domain names by UTS 46, from the engine's own copy of ICU. java.net.IDN follows
 * older rules, by which "faß.de" is another host.
 */
public final class DomainNames {
  private static final IDNA RULES =
      IDNA.getUTS46Instance(
          IDNA.CHECK_CONTEXTJ | IDNA.NONTRANSITIONAL_TO_ASCII | IDNA.NONTRANSITIONAL_TO_UNICODE);

  /** The URL Standard checks neither hyphens nor lengths. */
  private static final Set<IDNA.Error> TOLERATED =
      EnumSet.of(
          IDNA.Error.LEADING_HYPHEN,
          IDNA.Error.TRAILING_HYPHEN,
          IDNA.Error.HYPHEN_3_4,
          IDNA.Error.EMPTY_LABEL,
          IDNA.Error.LABEL_TOO_LONG,
          IDNA.Error.DOMAIN_NAME_TOO_LONG);

  private static final Pattern ENCODED_LABEL = Pattern.compile("(?<![^.])xn--[^.]*");

  private DomainNames() {}

  /** Empty if the name is not a valid one. */
  public static Optional<String> toAscii(String name) {
    IDNA.Info info = new IDNA.Info();
    String ascii = RULES.nameToASCII(name, new StringBuilder(), info).toString();
    boolean isValid =
        TOLERATED.containsAll(info.getErrors())
            && !name.matches("(?is)(.*\\.)?xn--xn--.*")
            && Arrays.stream(toUnicode(ascii).split("\\.", -1)).allMatch(DomainNames::readsOneWay);
    return isValid ? Optional.of(ascii) : Optional.empty();
  }

  /**
   * For a look-up. A name in ASCII, which may be an address or hold underscores, stays as it is.
   */
  public static Optional<String> forLookUp(String name) {
    return name.chars().allMatch(c -> c < 0x80) ? Optional.of(name) : toAscii(name);
  }

  public static String toUnicode(String name) {
    return ENCODED_LABEL
        .matcher(name)
        .replaceAll(label -> Matcher.quoteReplacement(decoded(label.group())));
  }

  private static String decoded(String label) {
    IDNA.Info info = new IDNA.Info();
    String text = RULES.labelToUnicode(label, new StringBuilder(), info).toString();
    return TOLERATED.containsAll(info.getErrors()) ? text : label;
  }

  /**
   * RFC 5893 as Node applies it: only to a label with right-to-left text, and more loosely at its
   * ends.
   */
  private static boolean readsOneWay(String label) {
    String kinds = label.codePoints().mapToObj(DomainNames::directionOf).collect(joining());
    return !kinds.matches(".*[RA].*")
        || kinds.matches("L[LE.M]*[RA]M*|[RE.M]*[RE]M*|[RA.M]*[RA]M*");
  }

  private static String directionOf(int character) {
    return switch (Character.getDirectionality(character)) {
      case Character.DIRECTIONALITY_LEFT_TO_RIGHT -> "L";
      case Character.DIRECTIONALITY_RIGHT_TO_LEFT, Character.DIRECTIONALITY_RIGHT_TO_LEFT_ARABIC ->
          "R";
      case Character.DIRECTIONALITY_ARABIC_NUMBER -> "A";
      case Character.DIRECTIONALITY_EUROPEAN_NUMBER -> "E";
      case Character.DIRECTIONALITY_NONSPACING_MARK -> "M";
      case Character.DIRECTIONALITY_WHITESPACE -> " ";
      default -> ".";
    };
  }
}
