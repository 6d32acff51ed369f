package dev.gyre.node.engine.regex;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.TruffleSafepoint;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ControlFlowException;
import com.oracle.truffle.api.nodes.IndirectCallNode;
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
 * it takes time in proportion to the text, and once it is compiled it reads long texts faster.
 */
final class Expression extends RegexExecNode implements Search.Watcher {
  /** A search that works more than these two allow is taking more than linear time. */
  private static final long WORK_FOR_ANY_TEXT = 100_000;

  private static final long WORK_PER_CHARACTER = 64;

  /** A shorter search is over before an automaton would have gained anything. */
  private static final long LONG_SEARCH = 256;

  /** About as much time as it takes to compile an automaton. */
  private static final long WORTH_AN_AUTOMATON = 30_000_000;

  /** In ints. A search that needs more is left to the engine, which may need no stack for it. */
  private static final int LARGEST_STACK = 3 << 20;

  private final Program program;

  // Threads may race for these. The loser only counts too little, or asks the engine again.
  private long workOfLongSearches;
  private volatile @Nullable Object ofEngine;
  private volatile @Nullable CallTarget automaton;

  @Child private IndirectCallNode call = IndirectCallNode.create();

  @SuppressWarnings("NullAway") // A node needs no language.
  Expression(RegexAST tree) {
    super(null, tree.getSource(), tree.getFlags().isEitherUnicode());
    program = Translator.translate(tree);
  }

  @Override
  protected RegexResult execute(
      VirtualFrame frame, TruffleString input, int from, int to, int regionFrom, int regionTo) {
    CallTarget better = automaton;
    return better != null ? (RegexResult) call.call(better, input, from) : search(input, from);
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
      return RegexResult.getNoMatchInstance();
    }
    Search search = new Search(program, text, this);
    try {
      int[] groups = search.find(from);
      if (search.work() > LONG_SEARCH) {
        workOfLongSearches += search.work();
        if (workOfLongSearches > WORTH_AN_AUTOMATON) {
          switchToAutomaton();
        }
      }
      return RegexResult.createFromExecutorResult(groups);
    } catch (LeftToEngine _) {
      if (!(compiledByEngine() instanceof RegexObject engine)) {
        throw Errors.createRangeErrorStackOverflow();
      }
      return (RegexResult) engine.getExecCallTarget().call(input, from);
    }
  }

  @Override
  public void check(long work, int textLength, int stackSize) {
    TruffleSafepoint.poll(this);
    if (stackSize >= LARGEST_STACK
        || (work > WORK_FOR_ANY_TEXT + WORK_PER_CHARACTER * textLength && switchToAutomaton())) {
      throw new LeftToEngine();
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
  private static final class LeftToEngine extends ControlFlowException {}
}
