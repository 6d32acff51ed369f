package dev.gyre.node.engine;

import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.graalvm.shadowed.com.ibm.icu.text.IDNA;

/**
 * International domain names by UTS 46, from the engine's own copy of ICU. java.net.IDN follows
 * older rules, by which "faß.de" is another host.
 */
public final class DomainNames {
  private static final IDNA RULES =
      IDNA.getUTS46Instance(
          IDNA.CHECK_BIDI
              | IDNA.CHECK_CONTEXTJ
              | IDNA.NONTRANSITIONAL_TO_ASCII
              | IDNA.NONTRANSITIONAL_TO_UNICODE);

  /** The URL Standard checks neither hyphens nor lengths. */
  private static final Set<IDNA.Error> TOLERATED =
      EnumSet.of(
          IDNA.Error.LEADING_HYPHEN,
          IDNA.Error.TRAILING_HYPHEN,
          IDNA.Error.HYPHEN_3_4,
          IDNA.Error.EMPTY_LABEL,
          IDNA.Error.LABEL_TOO_LONG,
          IDNA.Error.DOMAIN_NAME_TOO_LONG);

  private DomainNames() {}

  /** Empty if the name is not a valid one. */
  public static Optional<String> toAscii(String name) {
    IDNA.Info info = new IDNA.Info();
    String ascii = RULES.nameToASCII(name, new StringBuilder(), info).toString();
    return TOLERATED.containsAll(info.getErrors()) ? Optional.of(ascii) : Optional.empty();
  }

  public static String toUnicode(String name) {
    return RULES.nameToUnicode(name, new StringBuilder(), new IDNA.Info()).toString();
  }
}
