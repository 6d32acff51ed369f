package dev.gyre.node.engine;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.frame.FrameInstance;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** JavaScript's call stack at one moment. Taking it is cheap, and any thread may then read it. */
public final class JsStack {
  /**
   * A place in JavaScript source. {@code function} is empty if it has no name; {@code source} is
   * the whole file.
   */
  public record Frame(String function, String file, int line, CharSequence source) {}

  private final List<Node> calls = new ArrayList<>();
  private @Nullable Object outermost;

  private JsStack() {}

  /** This thread's stack. {@code top} is the innermost node, which no frame knows. */
  static JsStack here(@Nullable Node top) {
    JsStack stack = new JsStack();
    // A function that is returning is at no line of its own.
    if (top != null && !(top instanceof RootNode)) {
      stack.calls.add(top);
    }
    Truffle.getRuntime()
        .iterateFrames(
            frame -> {
              stack.add(frame);
              return null;
            });
    return stack;
  }

  /**
   * The innermost frame on this thread whose file is {@code wanted}, without a walk of the rest.
   */
  static @Nullable Frame innermost(Predicate<String> wanted) {
    return Truffle.getRuntime()
        .<@Nullable Frame>iterateFrames(
            frame -> {
              Frame found = frameOf(frame.getCallNode());
              return found != null && wanted.test(found.file()) ? found : null;
            });
  }

  /** Innermost first, without the engine's built-in functions. */
  public List<Frame> frames() {
    List<Frame> frames = new ArrayList<>();
    for (Node call : calls) {
      Frame frame = frameOf(call);
      if (frame != null) {
        frames.add(frame);
      }
    }
    return frames;
  }

  /** The function that Java or the job queue called. Each promise job is a function of its own. */
  public @Nullable Object outermost() {
    return outermost;
  }

  private void add(FrameInstance frame) {
    Node call = frame.getCallNode();
    if (call != null) {
      calls.add(call);
    }
    Object[] arguments = frame.getFrame(FrameInstance.FrameAccess.READ_ONLY).getArguments();
    outermost =
        arguments.length < JSArguments.RUNTIME_ARGUMENT_COUNT
            ? null
            : JSArguments.getFunctionObject(arguments);
  }

  static @Nullable Frame frameOf(@Nullable Node call) {
    if (call == null) {
      return null;
    }
    SourceSection section = call.getEncapsulatingSourceSection();
    if (section == null
        || !section.isAvailable()
        || JSFunction.isBuiltinSourceSection(section)
        || section.getSource().isInternal()) {
      return null;
    }
    String name = call.getRootNode().getName();
    Source source = section.getSource();
    int line = section.getStartLine();
    return new Frame(
        name == null || name.startsWith(":") ? "" : name,
        source.getName(),
        line,
        source.getCharacters());
  }
}
