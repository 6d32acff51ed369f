package dev.gyre.node.link;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Java methods of one name, for JavaScript to call. */
public interface JavaFunction {
  /** For each overload, the forms of its parameters. */
  List<List<Form>> overloads();

  /** On the guest's own thread. Throws a {@link JavaFailure} if the method fails. */
  @Nullable Object call(Guest caller, int overload, List<@Nullable Object> arguments);
}
