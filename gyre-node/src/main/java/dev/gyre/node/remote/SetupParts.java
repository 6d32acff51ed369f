package dev.gyre.node.remote;

import static java.util.Objects.requireNonNull;

import dev.gyre.node.link.Setup;
import dev.gyre.node.resolver.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** A {@link Setup} as the parts of a message. Its streams and its class path stay in the host. */
final class SetupParts {
  private static final int MAX_READ = 64 << 10;

  private SetupParts() {}

  static @Nullable Object[] of(Setup setup) {
    return new @Nullable Object[] {
      names(setup.packageRoots()),
      setup.classPath() != null,
      setup.cwd().toString(),
      setup.env(),
      names(setup.readable()),
      names(setup.writable()),
      setup.network(),
      setup.childProcesses(),
      setup.memoryLimit(),
      setup.modules()
    };
  }

  static Setup toSetup(Message start, Link host) {
    return new Setup(
        requireNonNull(paths(start.part(0))),
        start.<Boolean>part(1) ? new HostResources(host) : null,
        Path.of(start.<String>part(2)),
        start.part(3),
        input(host),
        output(host, 1),
        output(host, 2),
        paths(start.parts().get(4)),
        paths(start.parts().get(5)),
        start.<Boolean>part(6),
        start.<Boolean>part(7),
        start.<Long>part(8),
        start.part(9));
  }

  private static @Nullable List<String> names(@Nullable List<Path> paths) {
    return paths == null ? null : paths.stream().map(Path::toString).toList();
  }

  private static @Nullable List<Path> paths(@Nullable Object names) {
    return names == null ? null : Message.<List<String>>as(names).stream().map(Path::of).toList();
  }

  private static @Nullable Object ask(Link host, Topic topic, Object... parts) throws IOException {
    try {
      return host.ask(topic, parts).join();
    } catch (CompletionException failed) {
      throw new IOException(requireNonNull(failed.getCause()).getMessage(), failed);
    }
  }

  private static InputStream input(Link host) {
    return new InputStream() {
      @Override
      public int read(byte[] into, int offset, int most) throws IOException {
        if (!(ask(host, Topic.INPUT, Math.min(most, MAX_READ)) instanceof byte[] bytes)) {
          return -1;
        }
        System.arraycopy(bytes, 0, into, offset, bytes.length);
        return bytes.length;
      }

      @Override
      public int read() throws IOException {
        byte[] one = readNBytes(1);
        return one.length == 0 ? -1 : one[0] & 0xff;
      }
    };
  }

  private static OutputStream output(Link host, int descriptor) {
    return new OutputStream() {
      @Override
      public void write(byte[] bytes, int offset, int count) {
        host.send(
            Message.of(
                Topic.OUTPUT, 0, descriptor, Arrays.copyOfRange(bytes, offset, offset + count)));
      }

      @Override
      public void write(int one) {
        write(new byte[] {(byte) one}, 0, 1);
      }
    };
  }

  private record HostResources(Link host) implements Resources {
    @Override
    public boolean isFile(String name) {
      return Message.<Boolean>as(host.ask(Topic.RESOURCE, "isFile", name).join());
    }

    @Override
    public boolean isFolder(String name) {
      return Message.<Boolean>as(host.ask(Topic.RESOURCE, "isFolder", name).join());
    }

    @Override
    public byte @Nullable [] read(String name) throws IOException {
      return (byte[]) ask(host, Topic.RESOURCE, "read", name);
    }

    @Override
    public List<String> list(String folder) throws IOException {
      return Message.as(ask(host, Topic.RESOURCE, "list", folder));
    }
  }
}
