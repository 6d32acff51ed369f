package dev.gyre.node.engine.regex;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One search of a text. It backtracks as the language's specification does, without recursion. */
final class Search {
  /** Is told how a long search goes, and throws to end it. */
  interface Watcher {
    void check(long work, int textLength, int stackSize);
  }

  private static final int WORK_BETWEEN_CHECKS = 1 << 14;
  private static final int UNSET = -1;
  private static final int FAILED = -1;

  /** On the stack in place of a step's id, before a register and the value to give back to it. */
  private static final int UNDO = -1;

  private static final int ENTRY = 3;
  private static final int[] NO_STACK = {};

  private final Program program;
  private final Text text;
  private final Watcher watcher;
  private final int[] registers;

  /** What to try after a failure: a step's id, a position, and the least one to try after that. */
  private int[] stack = NO_STACK;

  private int top;
  private long work;
  private long nextCheck = WORK_BETWEEN_CHECKS;

  Search(Program program, Text text, Watcher watcher) {
    this.program = program;
    this.text = text;
    this.watcher = watcher;
    registers = new int[program.registers()];
    Arrays.fill(registers, UNSET);
  }

  /** The start and end of each group in the first match, or null if there is none. */
  int @Nullable [] find(int from) {
    for (int start = from; ; start++) {
      if (!program.staysInPlace()) {
        int allowed = text.firstAllowed(program.starts(), start);
        spend(1 + ((allowed < 0 ? text.length : allowed) - start) / 4);
        if (allowed < 0) {
          return null;
        }
        start = allowed;
      }
      int end = match(program.first(), start);
      if (end != FAILED) {
        registers[0] = start;
        registers[1] = end;
        return registers.length == program.groupRegisters()
            ? registers
            : Arrays.copyOf(registers, program.groupRegisters());
      }
      if (program.staysInPlace()) {
        return null;
      }
    }
  }

  /** Roughly, how many steps it has made. */
  long work() {
    return work;
  }

  /** Where the match ends. After a failure, the stack and the registers are as they were. */
  private int match(Step first, int from) {
    int bottom = top;
    Step step = first;
    int at = from;
    while (true) {
      Step next = step.next;
      switch (step.kind) {
        case Step.ACCEPT -> {
          return at;
        }
        case Step.TAKE -> at = text.take(step.set, at);
        case Step.TAKE_BEHIND -> at = text.takeBehind(step.set, at);
        case Step.TAKE_MANY -> at = takeMany(step, at);
        case Step.FORK -> next = fork(step, at);
        case Step.MARK -> set(step.register, at);
        case Step.FORGET -> forget(step.min, step.max);
        case Step.AT_START -> at = at == 0 ? at : FAILED;
        case Step.AT_END -> at = at == text.length ? at : FAILED;
        case Step.PEEK -> at = require(step, text.take(step.set, at), at);
        case Step.PEEK_BEHIND -> at = require(step, text.takeBehind(step.set, at), at);
        case Step.LOOK -> at = require(step, look(step, at), at);
        case Step.TAKE_AGAIN, Step.TAKE_AGAIN_BEHIND -> at = takeAgain(step, at);
        case Step.BEGIN_COUNT -> set(step.register, 0);
        case Step.BY_COUNT -> next = byCount(step);
        case Step.END_ROUND -> at = endRound(step, at);
        default -> throw new AssertionError(step.kind);
      }
      step = next;
      while (at == FAILED) {
        if (top == bottom) {
          return FAILED;
        }
        top -= ENTRY;
        if (stack[top] == UNDO) {
          registers[stack[top + 1]] = stack[top + 2];
        } else {
          Step choice = program.steps()[stack[top]];
          boolean isFork = choice.kind == Step.FORK;
          step = isFork ? choice.other : choice.next;
          at = isFork ? stack[top + 1] : giveBack(choice, stack[top + 2], stack[top + 1]);
        }
      }
    }
  }

  private Step fork(Step fork, int at) {
    spend(1);
    int upcoming = text.unitOrEnd(at);
    if (!fork.nextStarts.allows(upcoming)) {
      return fork.other;
    }
    if (fork.otherStarts.allows(upcoming)) {
      push(fork.id, at, 0);
    }
    return fork.next;
  }

  private int takeMany(Step step, int from) {
    int most = text.takeMany(step.set, from, step.max);
    spend(1 + most - from);
    int least = text.skip(from, Math.min(step.min, most - from + 1));
    if (most < least) {
      return FAILED;
    }
    return step.givesBack ? giveBack(step, least, most) : most;
  }

  /** The furthest position that suits what follows. The nearer ones are left to try later. */
  private int giveBack(Step step, int least, int most) {
    int at = text.lastAllowed(step.nextStarts, least, most);
    spend(1);
    if (at > least) {
      push(step.id, at - 1, least);
    }
    return at;
  }

  private static int require(Step step, int found, int at) {
    return (found == FAILED) == step.negated ? at : FAILED;
  }

  /** A lookaround matches in one way only, so its choices go. Its captures stay, to be undone. */
  private int look(Step step, int at) {
    int bottom = top;
    int end = match(step.other, at);
    int kept = bottom;
    for (int entry = bottom; entry < top; entry += ENTRY) {
      if (stack[entry] == UNDO) {
        System.arraycopy(stack, entry, stack, kept, ENTRY);
        kept += ENTRY;
      }
    }
    top = kept;
    return end;
  }

  private int takeAgain(Step step, int at) {
    int start = registers[step.register];
    int end = registers[step.register + 1];
    if (start == UNSET || end == UNSET) {
      return at;
    }
    int count = end - start;
    int after = step.kind == Step.TAKE_AGAIN ? at + count : at - count;
    if (after < 0 || after > text.length || text.splitsPair(after)) {
      return FAILED;
    }
    int same = text.countSame(start, Math.min(at, after), count, step.ignoresCase);
    spend(1 + same);
    return same == count ? after : FAILED;
  }

  private Step byCount(Step step) {
    spend(1);
    int count = registers[step.register];
    if (count < step.min) {
      return step.body;
    }
    return count < step.max ? step.next : step.other;
  }

  private int endRound(Step step, int at) {
    int count = registers[step.register];
    if (count >= step.min && at == registers[step.register + 1]) {
      return FAILED;
    }
    set(step.register, count + 1);
    return at;
  }

  private void forget(int first, int end) {
    for (int register = first; register < end; register++) {
      set(register, UNSET);
    }
  }

  private void set(int register, int value) {
    if (registers[register] != value) {
      push(UNDO, register, registers[register]);
      registers[register] = value;
    }
  }

  private void push(int what, int first, int second) {
    if (top == stack.length) {
      if (top > 0) {
        watcher.check(work, text.length, top);
      }
      stack = Arrays.copyOf(stack, Math.max(8 * ENTRY, 2 * top));
    }
    stack[top] = what;
    stack[top + 1] = first;
    stack[top + 2] = second;
    top += ENTRY;
  }

  private void spend(int steps) {
    work += steps;
    if (work > nextCheck) {
      nextCheck = work + WORK_BETWEEN_CHECKS;
      watcher.check(work, text.length, top);
    }
  }
}
