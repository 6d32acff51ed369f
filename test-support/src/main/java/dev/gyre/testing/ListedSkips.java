package dev.gyre.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Skips the tests in the file that the property {@code gyre.test.skips} names. There, a line that
 * starts with # gives the reason for the lines below it, each a {@code Class} or {@code
 * Class.method}.
 */
public final class ListedSkips implements ExecutionCondition {
  private static final List<String> LINES = read(System.getProperty("gyre.test.skips", ""));

  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    String name =
        context.getTestClass().map(Class::getSimpleName).orElse("?")
            + context.getTestMethod().map(method -> "." + method.getName()).orElse("");
    String reason = "";
    for (String line : LINES) {
      if (line.startsWith("#")) {
        reason = line.substring(1).strip();
      } else if (line.equals(name)) {
        System.out.println("SKIPPED: " + name + ": " + reason);
        return ConditionEvaluationResult.disabled(reason);
      }
    }
    return ConditionEvaluationResult.enabled("not listed");
  }

  private static List<String> read(String file) {
    try {
      return file.isEmpty() ? List.of() : Files.readAllLines(Path.of(file));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
