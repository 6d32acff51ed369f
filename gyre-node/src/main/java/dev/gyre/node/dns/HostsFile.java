package dev.gyre.node.dns;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.loop.net.address.IpLiterals;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A file in the format of hosts(5). */
public record HostsFile(Path path) {
  public static final HostsFile SYSTEM = new HostsFile(Path.of("/etc/hosts"));

  /** In the file's order, so the canonical one is first. A file that cannot be read has none. */
  public List<String> namesOf(InetAddress address) {
    try (Stream<String> lines = Files.lines(path, ISO_8859_1)) {
      return lines
          .map(line -> line.split("#", 2)[0].strip().split("\\s+", -1))
          .filter(words -> address.equals(IpLiterals.parse(words[0])))
          .flatMap(words -> Arrays.stream(words).skip(1))
          .distinct()
          .toList();
    } catch (IOException | UncheckedIOException _) {
      return List.of();
    }
  }
}
