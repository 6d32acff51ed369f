package dev.gyre.examples.prettier;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FormatTest {
  @Test
  void formatsInAJvmWithNoFlags(@TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("good.js"), "let  a={b:\"é\"}");
    Files.writeString(folder.resolve("bad.js"), "let = = 1");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder command =
        new ProcessBuilder(
                java,
                "-cp",
                System.getProperty("java.class.path"),
                Format.class.getName(),
                "bad.js",
                "good.js")
            .directory(folder.toFile())
            .redirectOutput(folder.resolve("out").toFile())
            .redirectError(folder.resolve("err").toFile());
    command.environment().put("LC_ALL", "C.UTF-8");
    Process jvm = command.start();
    jvm.getOutputStream().close();

    assertThat(jvm.waitFor()).isZero();
    assertThat(folder.resolve("err")).content().contains("bad.js: SyntaxError: Unexpected token");
    assertThat(folder.resolve("out")).hasContent("let a = { b: 'é' };\n");
  }
}
