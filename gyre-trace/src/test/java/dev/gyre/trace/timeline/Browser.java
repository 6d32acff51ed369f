package dev.gyre.trace.timeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.gyre.testing.ExternalTool;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.concurrent.TimeUnit;

/** One tab of headless Chromium, driven through the DevTools protocol on a pipe. */
final class Browser {
  private static final String FLAGS =
      "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
          + " --disable-component-update --disable-sync --disable-dev-shm-usage"
          + " --host-resolver-rules='MAP * ~NOTFOUND' --remote-debugging-pipe";

  /** Exceptions, console output and policy violations since the page was opened. */
  final List<String> complaints = new ArrayList<>();

  private final Process process;
  private final Scanner messages;
  private String session;
  private int calls;
  private boolean loaded;

  private Browser(Path chromium, Path profile) throws IOException {
    String sandbox = System.getProperty("user.name").equals("root") ? " --no-sandbox" : "";
    // The protocol is on descriptors 3 and 4, which Java cannot pass but a shell can.
    String script =
        "exec \"$0\" "
            + FLAGS
            + sandbox
            + " --user-data-dir=\"$1\" about:blank 3<&0 4>&1 </dev/null >&2";
    process =
        new ProcessBuilder("sh", "-c", script, chromium.toString(), profile.toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    messages = new Scanner(process.getInputStream(), UTF_8).useDelimiter("\0");
    JsonElement target = call("Target.createTarget", Map.of("url", "about:blank")).get("targetId");
    session =
        call("Target.attachToTarget", Map.of("targetId", target, "flatten", true))
            .get("sessionId")
            .getAsString();
    for (String domain : List.of("Page", "Runtime", "Log")) {
      call(domain + ".enable", Map.of());
    }
    call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 1400, "height", 900, "deviceScaleFactor", 1, "mobile", false));
  }

  static Browser start(Path profile) throws IOException {
    return new Browser(ExternalTool.named("chromium", "google-chrome").path(), profile);
  }

  void open(Path page) throws IOException {
    complaints.clear();
    loaded = false;
    call("Page.navigate", Map.of("url", page.toUri().toString()));
    while (!loaded) {
      receive();
    }
  }

  /** The value of an expression, once what came before has been drawn. */
  JsonElement evaluate(String expression) throws IOException {
    String afterFrame =
        "new Promise((done) => requestAnimationFrame(() => setTimeout(done))).then(() => "
            + expression
            + ")";
    JsonObject outcome =
        call(
            "Runtime.evaluate",
            Map.of("expression", afterFrame, "awaitPromise", true, "returnByValue", true));
    assertThat(outcome.get("exceptionDetails")).as(expression).isNull();
    return outcome.getAsJsonObject("result").get("value");
  }

  String text(String selector) throws IOException {
    return property(selector, "textContent").getAsString();
  }

  JsonElement property(String selector, String path) throws IOException {
    return evaluate("document.querySelector(`" + selector + "`)." + path);
  }

  int count(String selector) throws IOException {
    return evaluate("document.querySelectorAll(`" + selector + "`).length").getAsInt();
  }

  void press(String... keys) throws IOException {
    for (String key : keys) {
      call("Input.dispatchKeyEvent", Map.of("type", "keyDown", "key", key));
      call("Input.dispatchKeyEvent", Map.of("type", "keyUp", "key", key));
    }
  }

  void type(String text) throws IOException {
    call("Input.insertText", Map.of("text", text));
  }

  void click(String selector) throws IOException {
    for (String type : List.of("mousePressed", "mouseReleased")) {
      mouse(type, selector, 10, 10, Map.of("button", "left", "clickCount", 1));
    }
  }

  /** At a point given from the element's top left corner. */
  void mouse(String type, String selector, double x, double y, Map<String, Object> rest)
      throws IOException {
    JsonObject box = property(selector, "getBoundingClientRect().toJSON()").getAsJsonObject();
    Map<String, Object> event = new HashMap<>(rest);
    event.putAll(
        Map.of(
            "type",
            type,
            "x",
            box.get("x").getAsDouble() + x,
            "y",
            box.get("y").getAsDouble() + y));
    call("Input.dispatchMouseEvent", event);
  }

  JsonObject call(String method, Map<String, Object> parameters) throws IOException {
    Map<String, Object> request =
        new HashMap<>(Map.of("id", ++calls, "method", method, "params", parameters));
    request.put("sessionId", session);
    process.getOutputStream().write((new Gson().toJson(request) + "\0").getBytes(UTF_8));
    process.getOutputStream().flush();
    JsonObject message = receive();
    while (!message.has("id")) {
      message = receive();
    }
    assertThat(message.get("error")).as(method).isNull();
    return message.getAsJsonObject("result");
  }

  /** Chromium ends when its pipe closes. Its helpers go on writing the profile a little longer. */
  void quit() throws Exception {
    List<ProcessHandle> helpers = process.descendants().toList();
    process.getOutputStream().close();
    if (!process.waitFor(20, TimeUnit.SECONDS)) {
      process.destroyForcibly().waitFor();
    }
    helpers.forEach(ProcessHandle::destroyForcibly);
    messages.close();
  }

  private JsonObject receive() {
    JsonObject message = JsonParser.parseString(messages.next()).getAsJsonObject();
    switch (message.has("method") ? message.get("method").getAsString() : "") {
      case "Page.loadEventFired" -> loaded = true;
      case "Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded" ->
          complaints.add(message.toString());
      default -> {}
    }
    return message;
  }
}
