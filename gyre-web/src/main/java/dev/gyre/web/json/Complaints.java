package dev.gyre.web.json;

import dev.gyre.web.WebException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.exc.InvalidDefinitionException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.exc.ValueInstantiationException;

/** Puts Jackson's faults in a client's terms. Its own messages name the server's classes. */
final class Complaints {
  private Complaints() {}

  /** A 400, or the fault itself if it is the program's. */
  static RuntimeException about(JacksonException fault) {
    String complaint =
        switch (fault) {
          case InvalidDefinitionException _ -> null;
          case UnrecognizedPropertyException _ -> subject(fault) + " is unknown";
          case InputCoercionException _ -> subject(fault) + " is out of range";
          case StreamConstraintsException _ -> subject(fault) + " is too long or too deeply nested";
          case StreamReadException _ ->
              "The body is not valid JSON, or repeats a field" + place(fault.getLocation());
          case MismatchedInputException mismatch ->
              subject(fault) + expectation(mismatch.getTargetType());
          case ValueInstantiationException _
              when fault.getCause() instanceof IllegalArgumentException refusal ->
              subject(fault) + " is refused: " + refusal.getMessage();
          default -> subject(fault) + " is not valid";
        };
    return complaint == null ? fault : new WebException(400, complaint);
  }

  private static String subject(JacksonException fault) {
    StringBuilder path = new StringBuilder();
    for (JacksonException.Reference step : fault.getPath()) {
      if (step.getPropertyName() == null) {
        path.append('[').append(step.getIndex()).append(']');
      } else {
        path.append(path.isEmpty() ? "" : ".").append(step.getPropertyName());
      }
    }
    return path.isEmpty() ? "The body" : "The field \"" + path + "\"";
  }

  private static String expectation(@Nullable Class<?> type) {
    if (type == null) {
      return " is missing or not valid";
    }
    if (type.isEnum()) {
      return " must be one of " + Arrays.toString(type.getEnumConstants());
    }
    if (type.isArray() || Collection.class.isAssignableFrom(type)) {
      return " must be an array";
    }
    return switch (type.getSimpleName().toLowerCase(Locale.ROOT)) {
      case "string" -> " must be a string";
      case "boolean" -> " must be true or false";
      case "byte", "short", "int", "integer", "long", "biginteger" -> " must be a whole number";
      case "float", "double", "bigdecimal" -> " must be a number";
      default -> " is missing or not valid";
    };
  }

  private static String place(@Nullable TokenStreamLocation at) {
    return at == null ? "" : ", at line " + at.getLineNr() + ", column " + at.getColumnNr();
  }
}
