package dev.gyre.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code fs} lets an embedded program reach. */
class FileAccessTest extends InBothPlaces {
  @TempDir Path folder;
  private Path work;

  @BeforeEach
  void layOut() throws IOException {
    work = Files.createDirectory(folder.resolve("work"));
    Files.writeString(work.resolve("own"), "own");
    Files.writeString(Files.createDirectory(folder.resolve("shown")).resolve("file"), "shown");
    Files.writeString(Files.createDirectory(folder.resolve("hidden")).resolve("file"), "hidden");
    Path links = Files.createDirectory(work.resolve("links"));
    Files.createSymbolicLink(links.resolve("out"), folder.resolve("hidden"));
    Files.createSymbolicLink(work.resolve("dangling"), folder.resolve("hidden/new"));
    Files.createSymbolicLink(folder.resolve("hidden/in"), work.resolve("own"));
  }

  @Test
  void refusesEveryWayOutOfTheAllowedFolders() {
    String attempts =
        """
        fs.readFileSync('links/out/file')
        fs.readFileSync('links/out/../hidden/file')
        fs.statSync('../hidden/file')
        fs.lstatSync('links/out/')
        fs.readlinkSync('../hidden/in')
        fs.realpathSync('links/out')
        fs.readdirSync('links/out')
        fs.opendirSync('../hidden')
        fs.statfsSync('../hidden')
        fs.watch('links/out')
        fs.writeFileSync('dangling', 'x')
        fs.openSync('../shown/file', 'r+')
        fs.openSync('../shown/file', fs.constants.O_TRUNC)
        fs.fchmodSync(fs.openSync('../shown/file'), 0)
        fs.futimesSync(fs.openSync('../shown/file'), 0, 0)
        fs.chmodSync('links/out/file', 0)
        fs.utimesSync('../shown/file', 0, 0)
        fs.truncateSync('../shown/file')
        fs.mkdirSync('links/out/a/b', { recursive: true })
        fs.mkdtempSync('../shown/')
        fs.unlinkSync('../hidden/in')
        fs.rmSync('links/out/', { recursive: true })
        fs.renameSync('own', '../shown/own')
        fs.renameSync('../shown/file', 'taken')
        fs.linkSync('../shown/file', 'alias')
        fs.symlinkSync('../../hidden', 'links/another')
        fs.copyFileSync('links/out/file', 'copy')
        fs.copyFileSync('own', 'dangling')
        fs.cpSync('links', 'copies', { recursive: true, dereference: true })
        fs.promises.readFile('../hidden/file')
        fs.promises.cp('own', '../shown/own')
        """;
    try (NodeRuntime node = limited()) {
      assertThat(attempts.lines())
          .allSatisfy(code -> assertThat(outcome(node, code)).isEqualTo("ERR_ACCESS_DENIED"));
    }
    assertThat(folder.resolve("hidden").toFile().list()).containsExactlyInAnyOrder("file", "in");
    assertThat(folder.resolve("shown/file")).hasContent("shown");
  }

  @Test
  void walksStopAtLinksThatLeadOut() {
    try (NodeRuntime node = limited()) {
      assertThat(outcome(node, "fs.readdirSync('links', { recursive: true })")).isEqualTo("out");
      assertThat(outcome(node, "fs.existsSync('links/out/file')")).isEqualTo("false");
      assertThat(outcome(node, "fs.globSync('links/out/*')")).isEmpty();
      outcome(node, "fs.cpSync('../shown', 'a/b', { recursive: true })");
      outcome(node, "fs.promises.rm('links', { recursive: true })");
    }
    assertThat(work.resolve("a/b/file")).hasContent("shown");
    assertThat(work.resolve("links")).doesNotExist();
    assertThat(folder.resolve("hidden/file")).hasContent("hidden");
  }

  @Test
  void descriptorsBelongToOneRuntime() {
    var input = new ByteArrayInputStream("typed".getBytes(UTF_8));
    try (NodeRuntime owner = limited();
        NodeRuntime other = place.builder().stdin(input).start()) {
      String read = "fs.readFileSync(" + outcome(owner, "fs.openSync('own')") + ")";
      assertThat(outcome(other, read)).isEqualTo("EBADF");
      assertThat(outcome(owner, read)).isEqualTo("own");
      assertThat(outcome(other, "fs.readFileSync(0)")).isEqualTo("typed");
    }
  }

  @Test
  void theClassPathIsAReadOnlyFolder() throws IOException {
    Path jar = folder.resolve("data.jar");
    try (var entries = new JarOutputStream(Files.newOutputStream(jar))) {
      entries.putNextEntry(new JarEntry("data/"));
      entries.putNextEntry(new JarEntry("data/words.txt"));
      entries.write("words".getBytes(UTF_8));
    }
    try (var loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null);
        NodeRuntime node = place.builder().modules(loader).readOnlyIn(work).start()) {
      String file = "'/classpath/data/words.txt'";
      assertThat(outcome(node, "fs.promises.readFile(" + file + ")")).isEqualTo("words");
      assertThat(outcome(node, "fs.statSync(" + file + ").size")).isEqualTo("5");
      assertThat(outcome(node, "fs.readdirSync('/classpath/data')")).isEqualTo("words.txt");
      assertThat(outcome(node, "fs.existsSync('/classpath/data/none')")).isEqualTo("false");
      assertThat(outcome(node, "fs.unlinkSync(" + file + ")")).isEqualTo("EROFS");
    }
  }

  private NodeRuntime limited() {
    return place
        .builder()
        .cwd(work)
        .readOnlyIn(work, folder.resolve("shown"))
        .writeOnlyIn(work)
        .start();
  }

  /** The expression's value as text, or the code of its error. */
  private static String outcome(NodeRuntime node, String expression) {
    String code = "(async (fs) => " + expression + ")(require('fs')).then(String, (e) => e.code)";
    return node.eval(code, String.class).join();
  }
}
