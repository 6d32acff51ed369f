package dev.gyre.loop.backend.nio;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_CHAR;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.loop.ErrorCode;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.charset.Charset;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * How this system words each error, in its own language. It is asked once, when a message first
 * comes that no English wording fits. macOS words its errors only in English.
 */
@SuppressWarnings("restricted")
final class SystemWordings {
  /** The numbers of Windows and Winsock, as libuv names them. */
  private static final String WINDOWS_CODES =
      """
      1=EISDIR 2=ENOENT 3=ENOENT 4=EMFILE 5=EPERM 6=EBADF 8=ENOMEM 14=ENOMEM 17=EXDEV 19=EROFS
      32=EBUSY 33=EBUSY 39=ENOSPC 50=ENOTSUP 64=ECONNRESET 80=EEXIST 87=EINVAL 109=EPIPE 112=ENOSPC
      121=ETIMEDOUT 123=ENOENT 131=EINVAL 145=ENOTEMPTY 183=EEXIST 206=ENAMETOOLONG 232=EPIPE
      267=ENOTDIR 1117=EIO 1224=EBUSY 1314=EPERM 1921=ELOOP 10013=EACCES 10022=EINVAL 10024=EMFILE
      10038=ENOTSOCK 10040=EMSGSIZE 10047=EAFNOSUPPORT 10048=EADDRINUSE 10049=EADDRNOTAVAIL
      10050=ENETDOWN 10051=ENETUNREACH 10053=ECONNABORTED 10054=ECONNRESET 10055=ENOBUFS
      10056=EISCONN 10057=ENOTCONN 10058=EPIPE 10060=ETIMEDOUT 10061=ECONNREFUSED
      10065=EHOSTUNREACH 11002=EAI_AGAIN""";

  private static final int FROM_SYSTEM_WITHOUT_INSERTS = 0x1200;
  private static final int LONGEST_MESSAGE = 512;
  private static final int LAST_ERRNO = 133;

  private static final Map<String, ErrorCode> BY_WORDING = ask();

  private SystemWordings() {}

  /** The code whose wording is the longest that {@code lowerCase} holds. */
  static Optional<ErrorCode> codeIn(String lowerCase) {
    return BY_WORDING.keySet().stream()
        .filter(wording -> !wording.isEmpty() && lowerCase.contains(wording))
        .max(Comparator.comparing(String::length))
        .map(BY_WORDING::get);
  }

  private static Map<String, ErrorCode> ask() {
    String system = System.getProperty("os.name");
    try {
      return system.equals("Linux")
          ? ofLinux()
          : system.startsWith("Windows") ? ofWindows() : Map.of();
    } catch (IllegalCallerException nativeAccessIsDenied) {
      return Map.of();
    } catch (Throwable failure) {
      throw new LinkageError("The system's error messages cannot be read", failure);
    }
  }

  private static Map<String, ErrorCode> ofLinux() throws Throwable {
    Linker linker = Linker.nativeLinker();
    MethodHandle strerror =
        linker.downcallHandle(
            linker.defaultLookup().findOrThrow("strerror"),
            FunctionDescriptor.of(ADDRESS, JAVA_INT));
    Charset encoding = Charset.forName(System.getProperty("native.encoding"));
    Map<String, ErrorCode> wordings = new HashMap<>();
    for (int errno = 1; errno <= LAST_ERRNO; errno++) {
      byte[] text = bytesOf((MemorySegment) strerror.invokeExact(errno));
      wordings.put(plain(new String(text, encoding)), ErrorCode.ofErrno(-errno));
    }
    return wordings;
  }

  private static byte[] bytesOf(MemorySegment text) {
    return text.reinterpret(LONGEST_MESSAGE).getString(0, ISO_8859_1).getBytes(ISO_8859_1);
  }

  private static Map<String, ErrorCode> ofWindows() throws Throwable {
    try (Arena arena = Arena.ofConfined()) {
      MethodHandle formatMessage =
          Linker.nativeLinker()
              .downcallHandle(
                  SymbolLookup.libraryLookup("kernel32", arena).findOrThrow("FormatMessageW"),
                  FunctionDescriptor.of(
                      JAVA_INT, JAVA_INT, ADDRESS, JAVA_INT, JAVA_INT, ADDRESS, JAVA_INT, ADDRESS));
      MemorySegment text = arena.allocate(JAVA_CHAR, LONGEST_MESSAGE);
      MemorySegment none = MemorySegment.NULL;
      Map<String, ErrorCode> wordings = new HashMap<>();
      for (String entry : WINDOWS_CODES.split("\\s", -1)) {
        String[] parts = entry.split("=", 2);
        int number = Integer.parseInt(parts[0]);
        int length =
            (int)
                formatMessage.invokeExact(
                    FROM_SYSTEM_WITHOUT_INSERTS, none, number, 0, text, LONGEST_MESSAGE, none);
        wordings.put(
            plain(new String(text.toArray(JAVA_CHAR), 0, length)), ErrorCode.valueOf(parts[1]));
      }
      return wordings;
    }
  }

  /** The JDK drops the full stop and the line break that end a message. */
  private static String plain(String message) {
    return message.toLowerCase(Locale.ROOT).replaceFirst("[.\\s]+$", "");
  }
}
