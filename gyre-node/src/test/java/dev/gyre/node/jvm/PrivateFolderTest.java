package dev.gyre.node.jvm;

import static java.nio.file.attribute.PosixFilePermissions.fromString;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrivateFolderTest {
  @Test
  void aFolderThatOthersCanChangeOrReplaceIsNotUsed(@TempDir Path home) throws IOException {
    var user = Files.getOwner(home);
    Path cache = home.resolve("cache/gyre");

    assertThat(PrivateFolder.isUsable(cache, user)).isTrue();
    assertThat(Files.getPosixFilePermissions(cache)).isEqualTo(fromString("rwx------"));
    Files.setPosixFilePermissions(cache, fromString("rwxrwx---"));
    assertThat(PrivateFolder.isUsable(cache, user)).isFalse();
    Files.setPosixFilePermissions(cache, fromString("rwx------"));
    Files.setPosixFilePermissions(cache.getParent(), fromString("rwxrwxrwx"));
    assertThat(PrivateFolder.isUsable(cache, user)).isFalse();
  }
}
