package dev.gyre.node.engine.regex;

/**
 * One instruction of a {@link Program}. Its kind says which fields it uses. Nothing changes once
 * the program is built.
 */
final class Step {
  /** The pattern, or the inside of a lookaround, has matched. */
  static final int ACCEPT = 0;

  /** Takes one character of {@link #set}. */
  static final int TAKE = 1;

  /** The same from right to left, inside a lookbehind. */
  static final int TAKE_BEHIND = 2;

  /** Takes {@link #min} to {@link #max} characters of {@link #set}, as many as it can. */
  static final int TAKE_MANY = 3;

  /** Goes to {@link #next}, and to {@link #other} if that fails. */
  static final int FORK = 4;

  /** Notes the position in {@link #register}. */
  static final int MARK = 5;

  /** Forgets the registers from {@link #min} up to {@link #max}, which is left out. */
  static final int FORGET = 6;

  static final int AT_START = 7;
  static final int AT_END = 8;

  /** Requires that the next character is in {@link #set}, or is not if {@link #negated}. */
  static final int PEEK = 9;

  static final int PEEK_BEHIND = 10;

  /** Requires that {@link #other} matches here, or does not if {@link #negated}. */
  static final int LOOK = 11;

  /** Takes the text of the group that begins at the position in {@link #register}. */
  static final int TAKE_AGAIN = 12;

  static final int TAKE_AGAIN_BEHIND = 13;

  /** Sets the count of rounds in {@link #register} to zero. */
  static final int BEGIN_COUNT = 14;

  /**
   * Goes to {@link #body} while the count in {@link #register} is below {@link #min}, then to
   * {@link #next} while it is below {@link #max}, and then to {@link #other}.
   */
  static final int BY_COUNT = 15;

  /**
   * Adds a round to the count in {@link #register}. After {@link #min} rounds, it fails one that
   * ends at the position in the following register, where it began.
   */
  static final int END_ROUND = 16;

  final int kind;

  /** Its place in the program, by which the stack of choices names it. */
  final int id;

  Step next = this;
  Step other = this;
  Step body = this;
  CharacterSet set = CharacterSet.EMPTY;

  /** What {@link #next} needs, for the kinds that choose. */
  Starts nextStarts = Starts.ANYTHING;

  Starts otherStarts = Starts.ANYTHING;
  int register;
  int min;
  int max;
  boolean negated;
  boolean ignoresCase;

  /** Whether a character that {@link #TAKE_MANY} has taken could be of use to {@link #next}. */
  boolean givesBack;

  Step(int kind, int id) {
    this.kind = kind;
    this.id = id;
  }
}
