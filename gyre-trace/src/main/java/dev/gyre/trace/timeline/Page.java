package dev.gyre.trace.timeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;

/** Joins the page's sources and a trace into one file. */
final class Page {
  /** Modules, each after those that it needs while it loads. They come to share one scope. */
  private static final List<String> SCRIPTS =
      List.of(
          "format",
          "dom",
          "model",
          "lanes",
          "theme",
          "view",
          "story",
          "order",
          "paint",
          "arrows",
          "tooltip",
          "timeline",
          "overview",
          "list",
          "inspector",
          "findings",
          "keys",
          "main");

  private static final String DATA = "@TRACE@";

  private Page() {}

  static void write(Contents contents, Writer out) throws IOException {
    String style = source("theme.css") + source("page.css");
    StringBuilder joined = new StringBuilder();
    for (String name : SCRIPTS) {
      joined.append(source(name + ".js").replaceAll("(?m)^import [^;]*;\n|^export ", ""));
    }
    String script = joined.toString();
    String page =
        source("page.html")
            .replace("@STYLE_HASH@", hash(style))
            .replace("@SCRIPT_HASH@", hash(script))
            .replace("<!-- style -->", "<style>" + style + "</style>")
            .replace("<!-- script -->", "<script type=\"module\">" + script + "</script>");
    // The program's text goes in last, where no replacement can see it.
    int data = page.indexOf(DATA);
    out.write(page, 0, data);
    new PageData(contents).write(out);
    out.write(page.substring(data + DATA.length()));
  }

  /** With the line ends that a browser hashes, however the sources were checked out. */
  private static String source(String name) throws IOException {
    try (InputStream in = requireNonNull(Page.class.getResourceAsStream("page/" + name), name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    }
  }

  private static String hash(String text) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return "sha256-" + Base64.getEncoder().encodeToString(digest);
    } catch (NoSuchAlgorithmException required) {
      throw new AssertionError(required);
    }
  }
}
