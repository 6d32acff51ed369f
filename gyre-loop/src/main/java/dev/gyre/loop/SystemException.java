package dev.gyre.loop;

import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A failed system call, described the same way on every back end: {@code ENOENT: no such file or
 * directory, open 'absent.txt'}.
 */
public final class SystemException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ErrorCode code;
  private final String syscall;
  private final @Nullable String path;
  private final @Nullable String destination;
  private final @Nullable SocketAddress address;

  /** A failure of {@code syscall} that concerns no path or address. */
  public SystemException(ErrorCode code, String syscall) {
    this(code, syscall, null, null, null);
  }

  private SystemException(
      ErrorCode code,
      String syscall,
      @Nullable String path,
      @Nullable String destination,
      @Nullable SocketAddress address) {
    this.code = code;
    this.syscall = syscall;
    this.path = path;
    this.destination = destination;
    this.address = address;
  }

  /** The same failure, naming the file or host that it concerns. */
  public SystemException withPath(String path) {
    return copy(path, destination, address);
  }

  /** The same failure, naming the second file of a rename, link or copy. */
  public SystemException withDestination(String destination) {
    return copy(path, destination, address);
  }

  /** The same failure, naming the address that it concerns. */
  public SystemException withAddress(SocketAddress address) {
    return copy(path, destination, address);
  }

  public ErrorCode code() {
    return code;
  }

  /** The call that failed, as Node names it: "open", "connect", "getaddrinfo". */
  public String syscall() {
    return syscall;
  }

  /** The file, or for a look-up the host name. */
  public Optional<String> path() {
    return Optional.ofNullable(path);
  }

  public Optional<String> destination() {
    return Optional.ofNullable(destination);
  }

  public Optional<SocketAddress> address() {
    return Optional.ofNullable(address);
  }

  @Override
  public String getMessage() {
    StringBuilder message = new StringBuilder();
    message.append(code).append(": ").append(code.description()).append(", ").append(syscall);
    if (path != null) {
      message.append(" '").append(path).append('\'');
    }
    if (destination != null) {
      message.append(" -> '").append(destination).append('\'');
    }
    if (address instanceof InetSocketAddress inet) {
      message.append(' ').append(inet.getHostString()).append(':').append(inet.getPort());
    } else if (address != null) {
      message.append(' ').append(address);
    }
    return message.toString();
  }

  private SystemException copy(
      @Nullable String path, @Nullable String destination, @Nullable SocketAddress address) {
    SystemException copy = new SystemException(code, syscall, path, destination, address);
    if (getCause() != null) {
      copy.initCause(getCause());
    }
    return copy;
  }
}
