package dev.gyre.loop.backend.nio;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.PortUnreachableException;
import java.net.UnknownHostException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NonReadableChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.NotYetConnectedException;
import java.nio.channels.UnsupportedAddressTypeException;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.NotLinkException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the JDK's exceptions errno names. Of most errors the JDK keeps only the system's text. */
final class NioErrors {
  @FunctionalInterface
  interface Call<T extends @Nullable Object> {
    T call() throws IOException;
  }

  @FunctionalInterface
  interface Action {
    void run() throws IOException;
  }

  /** Where strerror or the JDK words an error otherwise than its {@link ErrorCode} does. */
  private static final List<Map.Entry<String, ErrorCode>> WORDINGS =
      List.of(
          Map.entry("connection reset", ErrorCode.ECONNRESET),
          Map.entry("forcibly closed", ErrorCode.ECONNRESET),
          Map.entry("connection was aborted", ErrorCode.ECONNABORTED),
          Map.entry("assign requested address", ErrorCode.EADDRNOTAVAIL),
          Map.entry("message is larger than", ErrorCode.EMSGSIZE),
          Map.entry("not connected", ErrorCode.ENOTCONN),
          Map.entry("no route to host", ErrorCode.EHOSTUNREACH),
          Map.entry("too many open files in system", ErrorCode.ENFILE),
          Map.entry("path too long", ErrorCode.ENAMETOOLONG),
          Map.entry("is a directory", ErrorCode.EISDIR),
          Map.entry("file exists", ErrorCode.EEXIST),
          Map.entry("too many levels of symbolic links", ErrorCode.ELOOP),
          Map.entry("cross-device link", ErrorCode.EXDEV),
          Map.entry("resource busy", ErrorCode.EBUSY),
          Map.entry("illegal seek", ErrorCode.ESPIPE),
          Map.entry("input/output error", ErrorCode.EIO),
          Map.entry("cannot allocate memory", ErrorCode.ENOMEM),
          Map.entry("failure in name resolution", ErrorCode.EAI_AGAIN));

  private NioErrors() {}

  static <T extends @Nullable Object> T call(String syscall, Call<T> call) {
    try {
      return call.call();
    } catch (IOException
        | UnsupportedOperationException
        | UnsupportedAddressTypeException
        | NotYetConnectedException
        | NonReadableChannelException
        | NonWritableChannelException failure) {
      throw translate(failure, syscall);
    }
  }

  static void run(String syscall, Action action) {
    NioErrors.<@Nullable Void>call(
        syscall,
        () -> {
          action.run();
          return null;
        });
  }

  static SystemException translate(Exception failure, String syscall) {
    SystemException error = new SystemException(codeOf(failure), syscall);
    error.initCause(failure);
    return error;
  }

  private static ErrorCode codeOf(Exception failure) {
    String text = failure.getMessage();
    return switch (failure) {
      case NoSuchFileException _ -> ErrorCode.ENOENT;
      case FileAlreadyExistsException _ -> ErrorCode.EEXIST;
      case AccessDeniedException _ -> ErrorCode.EACCES;
      case NotDirectoryException _ -> ErrorCode.ENOTDIR;
      case DirectoryNotEmptyException _ -> ErrorCode.ENOTEMPTY;
      case FileSystemLoopException _ -> ErrorCode.ELOOP;
      case NotLinkException _ -> ErrorCode.EINVAL;
      case AtomicMoveNotSupportedException _ -> ErrorCode.EXDEV;
      // Its message has the path too, and a path can read like any error.
      case FileSystemException file -> byWording(file.getReason(), ErrorCode.UNKNOWN);
      case ClosedChannelException _, NonReadableChannelException _, NonWritableChannelException _ ->
          ErrorCode.EBADF;
      case UnsupportedOperationException _ -> ErrorCode.ENOTSUP;
      case UnsupportedAddressTypeException _ -> ErrorCode.EAFNOSUPPORT;
      case NotYetConnectedException _ -> ErrorCode.ENOTCONN;
      case PortUnreachableException _ -> ErrorCode.ECONNREFUSED;
      case NoRouteToHostException _ -> ErrorCode.EHOSTUNREACH;
      case ConnectException _ -> byWording(text, ErrorCode.ECONNREFUSED);
      case BindException _ -> byWording(text, ErrorCode.EADDRINUSE);
      case UnknownHostException _ -> byWording(text, ErrorCode.EAI_NONAME);
      default -> byWording(text, ErrorCode.UNKNOWN);
    };
  }

  private static ErrorCode byWording(@Nullable String message, ErrorCode otherwise) {
    String text = message == null ? "" : message.toLowerCase(Locale.ROOT);
    for (Map.Entry<String, ErrorCode> wording : WORDINGS) {
      if (text.contains(wording.getKey())) {
        return wording.getValue();
      }
    }
    ErrorCode longest = null;
    for (ErrorCode code : ErrorCode.values()) {
      if (text.contains(code.description())
          && (longest == null || code.description().length() > longest.description().length())) {
        longest = code;
      }
    }
    return longest != null ? longest : SystemWordings.codeIn(text).orElse(otherwise);
  }
}
