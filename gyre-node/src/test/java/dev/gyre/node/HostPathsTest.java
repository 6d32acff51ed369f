package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** An embedded program spells paths as its host does, which matters most on Windows. */
class HostPathsTest {
  private Path folder;
  private NodeRuntime node;

  @BeforeEach
  void start(@TempDir Path temporary) throws IOException {
    folder = Files.createDirectory(temporary.toRealPath().resolve("my app"));
    Path library = Files.createDirectories(folder.resolve("node_modules/library/parts"));
    Files.writeString(library.resolve("../package.json"), "{\"exports\": \"./parts/main.mjs\"}");
    Files.writeString(
        library.resolve("main.mjs"),
        "import place from './place.cjs'; export const places = [import.meta.filename, place];");
    Files.writeString(library.resolve("place.cjs"), "module.exports = __filename;");
    node = NodeRuntime.builder().cwd(folder).start();
    text("globalThis.fs = require('fs'), globalThis.path = require('path'), ''");
  }

  @AfterEach
  void close() {
    node.close();
  }

  @Test
  void describesTheSystem() {
    assertThat(text("process.platform").equals("win32")).isEqualTo(OS.WINDOWS.isCurrentOs());
    assertThat(text("path.sep + path.delimiter + require('os').EOL"))
        .isEqualTo(File.separator + File.pathSeparator + System.lineSeparator());
    assertThat(Path.of(text("require('os').tmpdir()"))).isAbsolute().isDirectory();
    assertThat(text("require('os').userInfo().username"))
        .isEqualTo(System.getProperty("user.name"));
  }

  @Test
  void turnsPathsIntoUrlsAndBack() {
    Path file = folder.resolve("a b/c");

    assertThat(text("path.resolve('x/../a b', 'c')")).isEqualTo(file.toString());
    assertThat(text("require('url').pathToFileURL('a b/c').href"))
        .isEqualTo(file.toUri().toString());
    assertThat(text("require('url').fileURLToPath('" + file.toUri() + "')"))
        .isEqualTo(file.toString());
  }

  @Test
  void findsModulesOfBothKinds() {
    Path parts = folder.resolve("node_modules/library/parts");

    assertThat(text("import('library').then(({ places }) => places.join('|'))"))
        .isEqualTo(parts.resolve("main.mjs") + "|" + parts.resolve("place.cjs"));
    assertThat(
            text("require(['.', 'node_modules', 'library', 'parts', 'place.cjs'].join(path.sep))"))
        .isEqualTo(parts.resolve("place.cjs").toString());
  }

  @Test
  void makesCopiesListsAndRemovesTrees() {
    String listed =
        text(
            """
            fs.mkdirSync(path.resolve('a/b/c'), { recursive: true });
            fs.writeFileSync(path.join('a', 'b', 'file'), 'text');
            fs.cpSync('a', path.join('x', 'y'), { recursive: true });
            fs.rmSync(path.resolve('a'), { recursive: true });
            fs.readdirSync('x', { recursive: true }).sort().join('|')
            """);

    assertThat(listed.replace(File.separatorChar, '>').split("\\|", -1))
        .containsExactlyElementsOf(List.of("y", "y>b", "y>b>c", "y>b>file"));
    assertThat(folder.resolve("x/y/b/file")).hasContent("text");
    assertThat(folder.resolve("a")).doesNotExist();
    assertThat(text("String(fs.statSync('x/y/b/file').mode & 0o200)")).isEqualTo("128");
  }

  private String text(String code) {
    return node.eval(code, String.class).join();
  }
}
