package dev.gyre.node.engine.regex;

import com.oracle.truffle.regex.charset.CodePointSet;
import com.oracle.truffle.regex.tregex.parser.ast.CharacterClass;
import com.oracle.truffle.regex.tregex.parser.ast.Group;
import com.oracle.truffle.regex.tregex.parser.ast.LookAroundAssertion;
import com.oracle.truffle.regex.tregex.parser.ast.PositionAssertion;
import com.oracle.truffle.regex.tregex.parser.ast.QuantifiableTerm;
import com.oracle.truffle.regex.tregex.parser.ast.Sequence;
import com.oracle.truffle.regex.tregex.parser.ast.Term;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** What can be told about a part of a pattern from the engine's syntax tree of it. */
final class Terms {
  /** Translating and searching both recurse, as deep as the groups are nested. */
  private static final int DEEPEST = 250;

  private Terms() {}

  static boolean isTooDeep(Term term, int depth) {
    if (term instanceof LookAroundAssertion look) {
      return isTooDeep(look.getGroup(), depth);
    }
    if (term instanceof Group group) {
      for (Sequence alternative : group.getAlternatives()) {
        for (Term inner : alternative.getTerms()) {
          if (depth == DEEPEST || isTooDeep(inner, depth + 1)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Null unless the group is just one character, which it does not capture. */
  static @Nullable CodePointSet soleCharacter(Group group) {
    return !group.isCapturing()
            && group.size() == 1
            && group.getFirstAlternative().size() == 1
            && group.getFirstAlternative().getFirstTerm() instanceof CharacterClass only
            && !only.hasQuantifier()
        ? only.getCharSet()
        : null;
  }

  static boolean isOptional(Term term) {
    return term instanceof QuantifiableTerm repeated
        && repeated.hasQuantifier()
        && repeated.getQuantifier().getMin() == 0;
  }

  /** Whether one round of the term might take no text. */
  static boolean mayBeEmpty(Term term) {
    if (!(term instanceof Group group)) {
      return !(term instanceof CharacterClass);
    }
    for (Sequence alternative : group.getAlternatives()) {
      boolean empty = true;
      for (Term inner : alternative.getTerms()) {
        empty = empty && (isOptional(inner) || mayBeEmpty(inner));
      }
      if (empty) {
        return true;
      }
    }
    return false;
  }

  /** Whether every way through the group begins with ^. */
  static boolean isAnchored(Group group) {
    for (Sequence alternative : group.getAlternatives()) {
      Term first = alternative.isEmpty() ? null : alternative.getFirstTerm();
      if (!(first instanceof Group inner
          ? !isOptional(inner) && isAnchored(inner)
          : first instanceof PositionAssertion position && position.isCaret())) {
        return false;
      }
    }
    return true;
  }

  /** Adds the numbers of the groups that the term is or has. */
  static void addCaptures(Term term, BitSet numbers) {
    if (term instanceof LookAroundAssertion look) {
      addCaptures(look.getGroup(), numbers);
    } else if (term instanceof Group group) {
      if (group.isCapturing()) {
        numbers.set(group.getGroupNumber());
      }
      for (Sequence alternative : group.getAlternatives()) {
        for (Term inner : alternative.getTerms()) {
          addCaptures(inner, numbers);
        }
      }
    }
  }

  /** How the text must go on for the term to match, and then what needs {@code after}. */
  private static Starts starts(Term term, Starts after) {
    Starts round = startsOfRound(term, after);
    return isOptional(term) ? round.or(after) : round;
  }

  /** The same for one round of the term, whatever its quantifier says. */
  static Starts startsOfRound(Term term, Starts after) {
    if (term instanceof CharacterClass character) {
      return CharacterSet.of(character.getCharSet()).starts();
    }
    if (term instanceof Group group) {
      Starts any = Starts.NOTHING;
      for (Sequence alternative : group.getAlternatives()) {
        any = any.or(starts(alternative, after));
      }
      return any;
    }
    if (term instanceof PositionAssertion position) {
      return position.isDollar() ? after.and(Starts.END) : after;
    }
    if (term instanceof LookAroundAssertion look) {
      return look.isLookAheadAssertion() ? startsOfLookAhead(look, after) : after;
    }
    return Starts.ANYTHING;
  }

  private static Starts starts(Sequence sequence, Starts after) {
    // Nothing beyond the first character that is required has a say.
    int count = 0;
    while (count < sequence.size()) {
      Term term = sequence.get(count++);
      if (term instanceof CharacterClass && !isOptional(term)) {
        break;
      }
    }
    Starts starts = after;
    while (count > 0) {
      starts = starts(sequence.get(--count), starts);
    }
    return starts;
  }

  private static Starts startsOfLookAhead(LookAroundAssertion look, Starts after) {
    if (!look.isNegated()) {
      return after.and(startsOfRound(look.getGroup(), Starts.ANYTHING));
    }
    CodePointSet refused = soleCharacter(look.getGroup());
    return refused == null ? after : after.withoutAsciiOf(CharacterSet.of(refused).starts());
  }
}
