package dev.gyre.node.engine.regex;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.TruffleSafepoint;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ControlFlowException;
import com.oracle.truffle.api.nodes.DirectCallNode;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.regex.RegexExecNode;
import com.oracle.truffle.regex.RegexObject;
import com.oracle.truffle.regex.result.RegexResult;
import com.oracle.truffle.regex.tregex.parser.ast.RegexAST;
import dev.gyre.node.engine.repair.StringStorage;
import org.jspecify.annotations.Nullable;

/**
 * Runs one regular expression as a {@link Program}, until the engine's automaton would do better:
 * it takes time in proportion to the text, and once it is compiled it is faster.
 */
final class Expression extends RegexExecNode implements Search.Watcher {
  /** A search that works more than these two allow is taking more than linear time. */
  private static final long WORK_FOR_ANY_TEXT = 100_000;

  private static final long WORK_PER_CHARACTER = 64;

  /** Work that takes about as long as compiling an automaton does. */
  private static final long WORTH_AN_AUTOMATON = 30_000_000;

  /**
   * An automaton gains little on a search with less work than this, which counts as a few steps.
   */
  private static final long LONG_SEARCH = 256;

  private static final long SHORT_SEARCH_COUNTS_AS = 4;

  /** In ints. A search that needs more is left to the engine, which may need no stack for it. */
  private static final int LARGE_STACK = 3 << 20;

  /** For the patterns that the engine cannot take over. */
  private static final int LARGEST_STACK = 3 << 23;

  private final Program program;

  // Threads may race for these. The loser only counts too little, or asks the engine again.
  private long workToSave;
  private volatile @Nullable Object ofEngine;
  private volatile @Nullable CallTarget automaton;

  @Child private @Nullable DirectCallNode callOfAutomaton;

  @SuppressWarnings("NullAway") // A node needs no language.
  Expression(RegexAST tree, boolean compiles) {
    super(null, tree.getSource(), tree.getFlags().isEitherUnicode());
    program = Translator.translate(tree);
    // An automaton that is only interpreted saves nothing.
    workToSave = compiles ? 0 : WORTH_AN_AUTOMATON;
  }

  @Override
  protected RegexResult execute(
      VirtualFrame frame, TruffleString input, int from, int to, int regionFrom, int regionTo) {
    DirectCallNode call = callOfAutomaton;
    if (call == null) {
      CallTarget better = automaton;
      if (better == null) {
        return search(input, from);
      }
      // Callers are compiled again, and may then inline the automaton.
      CompilerDirectives.transferToInterpreterAndInvalidate();
      call = insert(DirectCallNode.create(better));
      callOfAutomaton = call;
    }
    return (RegexResult) call.call(input, from);
  }

  @TruffleBoundary
  private RegexResult search(TruffleString input, int from) {
    Text text =
        new Text(
            StringStorage.bytesOf(input),
            StringStorage.offsetOf(input),
            input.byteLength(TruffleString.Encoding.UTF_16) / 2,
            StringStorage.strideOf(input) == 0,
            program.unicode());
    if (program.staysInPlace() && !program.starts().allows(text.unitOrEnd(from))) {
      count(0);
      return RegexResult.getNoMatchInstance();
    }
    Search search = new Search(program, text, this);
    try {
      int[] groups = search.find(from);
      count(search.work());
      return RegexResult.createFromExecutorResult(groups);
    } catch (LeftToEngine left) {
      return (RegexResult) left.engine.call(input, from);
    }
  }

  private void count(long work) {
    if (workToSave < WORTH_AN_AUTOMATON) {
      long total = workToSave + (work < LONG_SEARCH ? SHORT_SEARCH_COUNTS_AS : work);
      workToSave = total;
      if (total >= WORTH_AN_AUTOMATON) {
        switchToAutomaton();
      }
    }
  }

  @Override
  public void check(long work, int textLength, int stackSize) {
    TruffleSafepoint.poll(this);
    boolean isSlow = work > WORK_FOR_ANY_TEXT + WORK_PER_CHARACTER * textLength;
    if (((isSlow && switchToAutomaton()) || stackSize >= LARGE_STACK)
        && compiledByEngine() instanceof RegexObject engine) {
      throw new LeftToEngine(engine.getExecCallTarget());
    }
    if (stackSize >= LARGEST_STACK) {
      throw Errors.createRangeErrorStackOverflow();
    }
  }

  /** False if the pattern has none, because it looks behind or refers back, for example. */
  private boolean switchToAutomaton() {
    if (compiledByEngine() instanceof RegexObject engine && !engine.isBacktracking()) {
      automaton = engine.getExecCallTarget();
    }
    return automaton != null;
  }

  /** Null, or the engine's null, if the engine cannot run the pattern or would get it wrong. */
  private @Nullable Object compiledByEngine() {
    Object compiled = ofEngine;
    if (compiled == null && !program.misreadByEngine()) {
      compiled = JSRealm.get(null).getEnv().parseInternal(source.getSource()).call();
      ofEngine = compiled;
    }
    return compiled;
  }

  @SuppressWarnings("serial")
  private static final class LeftToEngine extends ControlFlowException {
    final CallTarget engine;

    LeftToEngine(CallTarget engine) {
      this.engine = engine;
    }
  }
}
