package dev.gyre.examples.react;

import dev.gyre.node.CallTimeoutException;
import dev.gyre.node.JavaScriptException;
import dev.gyre.node.RuntimeEndedException;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** With {@code --faults=true}, shows what becomes of JavaScript that goes wrong. */
@RestController
@ConditionalOnBooleanProperty("faults")
class Faults {
  private final Pages pages;

  Faults(Pages pages) {
    this.pages = pages;
  }

  @PostMapping(value = "/faults/{how}", produces = MediaType.TEXT_PLAIN_VALUE)
  String fail(@PathVariable("how") String how) {
    try {
      pages.fail(how);
      return "Nothing went wrong";
    } catch (JavaScriptException | CallTimeoutException | RuntimeEndedException failure) {
      return failure.toString();
    }
  }
}
