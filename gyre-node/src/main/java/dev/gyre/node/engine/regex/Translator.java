package dev.gyre.node.engine.regex;

import com.oracle.truffle.regex.RegexFlags;
import com.oracle.truffle.regex.charset.CodePointSet;
import com.oracle.truffle.regex.charset.Constants;
import com.oracle.truffle.regex.tregex.parser.ast.BackReference;
import com.oracle.truffle.regex.tregex.parser.ast.CharacterClass;
import com.oracle.truffle.regex.tregex.parser.ast.Group;
import com.oracle.truffle.regex.tregex.parser.ast.LookAroundAssertion;
import com.oracle.truffle.regex.tregex.parser.ast.PositionAssertion;
import com.oracle.truffle.regex.tregex.parser.ast.QuantifiableTerm;
import com.oracle.truffle.regex.tregex.parser.ast.RegexAST;
import com.oracle.truffle.regex.tregex.parser.ast.Sequence;
import com.oracle.truffle.regex.tregex.parser.ast.Term;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Turns a syntax tree into a {@link Program}. It works from the end of the pattern to its start, so
 * each step is made knowing what follows it.
 */
final class Translator {
  private static final int UNBOUNDED = Integer.MAX_VALUE;

  /** The rest of a pattern: its first step, and how the text must go on for it to match. */
  private record Rest(Step first, Starts starts) {}

  private final List<Step> steps = new ArrayList<>();
  private final Rest accept = new Rest(add(Step.ACCEPT), Starts.ANYTHING);
  private int registers;

  /** Whether the terms at hand are matched from right to left. */
  private boolean backward;

  private boolean hasWordBoundary;

  private Translator(int groupRegisters) {
    registers = groupRegisters;
  }

  /** The tree must not be {@linkplain Terms#isTooDeep too deep}. */
  static Program translate(RegexAST tree) {
    int groupRegisters = 2 * tree.getNumberOfCaptureGroups();
    Translator translator = new Translator(groupRegisters);
    // The search itself notes where the whole match begins and ends.
    Rest whole = translator.alternatives(tree.getRoot(), translator.accept);
    RegexFlags flags = tree.getFlags();
    return new Program(
        translator.steps.toArray(new Step[0]),
        whole.first,
        whole.starts,
        groupRegisters,
        translator.registers,
        flags.isEitherUnicode(),
        flags.isSticky() || Terms.isAnchored(tree.getRoot()),
        flags.isEitherUnicode() && translator.hasWordBoundary);
  }

  private Rest alternatives(Group group, Rest after) {
    Rest later = sequence(group.getLastAlternative(), after);
    for (int index = group.size() - 2; index >= 0; index--) {
      later = fork(add(Step.FORK), sequence(group.getAlternatives().get(index), after), later);
    }
    return later;
  }

  private Rest sequence(Sequence sequence, Rest after) {
    Rest rest = after;
    for (int done = 0; done < sequence.size(); done++) {
      Term term = sequence.get(backward ? done : sequence.size() - 1 - done);
      rest =
          term instanceof QuantifiableTerm repeated && repeated.hasQuantifier()
              ? repetition(repeated, rest)
              : once(term, rest);
    }
    return rest;
  }

  private Rest once(Term term, Rest after) {
    if (term instanceof Group group) {
      return group.isCapturing() ? capture(group, after) : alternatives(group, after);
    }
    if (term instanceof BackReference reference) {
      return backReference(reference, after);
    }
    if (term instanceof CharacterClass character) {
      Step take = add(backward ? Step.TAKE_BEHIND : Step.TAKE);
      take.set = CharacterSet.of(character.getCharSet());
      take.next = after.first;
      return new Rest(take, backward ? Starts.ANYTHING : take.set.starts());
    }
    Step step =
        term instanceof PositionAssertion position
            ? add(position.isCaret() ? Step.AT_START : Step.AT_END)
            : lookAround((LookAroundAssertion) term);
    step.next = after.first;
    return new Rest(step, backward ? Starts.ANYTHING : Terms.startsOfRound(term, after.starts));
  }

  private Rest capture(Group group, Rest after) {
    int start = 2 * group.getGroupNumber();
    Rest inside = alternatives(group, before(after, Step.MARK, backward ? start : start + 1));
    return before(inside, Step.MARK, backward ? start + 1 : start);
  }

  /** Of several groups that share a name, all but one are unset, and so match nothing. */
  private Rest backReference(BackReference reference, Rest after) {
    Rest rest = new Rest(after.first, Starts.ANYTHING);
    for (int group : reference.getGroupNumbers()) {
      rest = before(rest, backward ? Step.TAKE_AGAIN_BEHIND : Step.TAKE_AGAIN, 2 * group);
      rest.first.ignoresCase = reference.isIgnoreCaseReference();
    }
    return rest;
  }

  private Step lookAround(LookAroundAssertion look) {
    CodePointSet character = Terms.soleCharacter(look.getGroup());
    Step step;
    if (character != null) {
      step = add(look.isLookBehindAssertion() ? Step.PEEK_BEHIND : Step.PEEK);
      step.set = CharacterSet.of(withPairsIfBesideWord(character));
    } else {
      boolean outside = backward;
      backward = look.isLookBehindAssertion();
      step = add(Step.LOOK);
      step.other = alternatives(look.getGroup(), accept).first;
      backward = outside;
    }
    step.negated = look.isNegated();
    return step;
  }

  /** The parser writes \b with these very sets, which leave out the pairs of surrogates. */
  @SuppressWarnings("ReferenceEquality") // An equal set in the pattern means what it says.
  private CodePointSet withPairsIfBesideWord(CodePointSet set) {
    if (set != Constants.NON_WORD_CHARS_FOR_JS_LOOKAROUND
        && set != Constants.NON_WORD_CHARS_UNICODE_IGNORE_CASE_FOR_JS_LOOKAROUND) {
      return set;
    }
    hasWordBoundary = true;
    return set.union(Constants.ASTRAL_SYMBOLS);
  }

  private Rest repetition(QuantifiableTerm term, Rest after) {
    int min = term.getQuantifier().getMin();
    int max = term.getQuantifier().isInfiniteLoop() ? UNBOUNDED : term.getQuantifier().getMax();
    if (term instanceof CharacterClass character && term.getQuantifier().isGreedy() && !backward) {
      return takeMany(CharacterSet.of(character.getCharSet()), min, max, after);
    }
    Step choice = add(Step.FORK);
    if (Terms.mayBeEmpty(term) || min > 1 || (max > 1 && max != UNBOUNDED)) {
      return countedLoop(term, choice, min, max, after);
    }
    Rest round = round(term, max == 1 ? after : new Rest(choice, startsOfLoop(term, after)));
    Rest loop = choose(term, choice, round, after);
    return min == 0 ? loop : round;
  }

  private Rest takeMany(CharacterSet set, int min, int max, Rest after) {
    Step step = add(Step.TAKE_MANY);
    step.set = set;
    step.min = min;
    step.max = max;
    step.next = after.first;
    step.nextStarts = after.starts;
    step.givesBack = set.starts().overlaps(after.starts);
    return new Rest(step, min == 0 ? set.starts().or(after.starts) : set.starts());
  }

  private Rest countedLoop(QuantifiableTerm term, Step choice, int min, int max, Rest after) {
    int count = registers;
    registers += 2;
    Step byCount = add(Step.BY_COUNT);
    Rest end = before(new Rest(byCount, startsOfLoop(term, after)), Step.END_ROUND, count);
    end.first.min = min;
    Rest round = before(round(term, end), Step.MARK, count + 1);
    Rest loop = choose(term, choice, round, after);
    byCount.register = count;
    byCount.min = min;
    byCount.max = max;
    byCount.body = round.first;
    byCount.next = loop.first;
    byCount.other = after.first;
    return before(
        new Rest(byCount, min == 0 ? loop.starts : round.starts), Step.BEGIN_COUNT, count);
  }

  /** After a round comes another, or the rest. An empty round adds nothing to those two. */
  private Starts startsOfLoop(Term term, Rest after) {
    return backward ? Starts.ANYTHING : Terms.startsOfRound(term, after.starts).or(after.starts);
  }

  /** Each round begins with its groups unset. */
  private Rest round(Term term, Rest after) {
    Rest round = once(term, after);
    BitSet groups = new BitSet();
    Terms.addCaptures(term, groups);
    if (groups.isEmpty()) {
      return round;
    }
    Step forget = add(Step.FORGET);
    forget.min = 2 * groups.nextSetBit(0);
    forget.max = 2 * groups.length();
    forget.next = round.first;
    return new Rest(forget, round.starts);
  }

  private static Rest choose(QuantifiableTerm term, Step choice, Rest round, Rest after) {
    return term.getQuantifier().isGreedy()
        ? fork(choice, round, after)
        : fork(choice, after, round);
  }

  private static Rest fork(Step fork, Rest preferred, Rest otherwise) {
    fork.next = preferred.first;
    fork.nextStarts = preferred.starts;
    fork.other = otherwise.first;
    fork.otherStarts = otherwise.starts;
    return new Rest(fork, preferred.starts.or(otherwise.starts));
  }

  private Rest before(Rest rest, int kind, int register) {
    Step step = add(kind);
    step.register = register;
    step.next = rest.first;
    return new Rest(step, rest.starts);
  }

  private Step add(int kind) {
    Step step = new Step(kind, steps.size());
    steps.add(step);
    return step;
  }
}
