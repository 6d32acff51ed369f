package dev.gyre.loop.backend.linux;

import static dev.gyre.loop.backend.linux.CFunction.check;
import static java.lang.foreign.ValueLayout.JAVA_CHAR;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gyre.loop.backend.TerminalDevice;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** A terminal behind a standard stream. Its mode belongs to the device, which all loops share. */
final class LinuxTerminal implements TerminalDevice {
  /** A raw terminal: how it was before, and who still wants it raw. */
  private record Raw(int fd, MemorySegment before, Set<LinuxTerminal> users) {
    long restore() {
      return TCSETATTR.call(fd, TCSANOW, before.address());
    }
  }

  private static final CFunction ISATTY = CFunction.returningInt("isatty");
  private static final CFunction IOCTL = CFunction.returningInt("ioctl");
  private static final CFunction TCGETATTR = CFunction.returningInt("tcgetattr");
  private static final CFunction TCSETATTR = CFunction.returningInt("tcsetattr");
  private static final CFunction CFMAKERAW = CFunction.returningInt("cfmakeraw");

  private static final int TCSANOW = 0;
  private static final int TIOCGWINSZ = 0x5413;
  private static final long TIOCGPTN = 0x80045430L;
  private static final int TERMIOS_SIZE = 60;
  private static final int OUTPUT_FLAGS = 4;

  private static final Map<Long, Raw> RAW_BY_DEVICE = new HashMap<>();
  private static boolean restoresAtExit;

  private final int fd;
  private final long device;

  LinuxTerminal(int fd) {
    this.fd = fd;
    device = LinuxFiles.INSTANCE.fstat(fd).representedDevice();
  }

  static boolean isTerminal(int fd) {
    return ISATTY.call(fd) == 1;
  }

  /** Opening the master side of a pseudo-terminal again would make a new one. */
  static boolean canReopen(int fd) {
    try (Arena arena = Arena.ofConfined()) {
      return isTerminal(fd) && IOCTL.call(fd, TIOCGPTN, arena.allocate(JAVA_INT).address()) < 0;
    }
  }

  @Override
  public Size size() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment winsize = arena.allocate(JAVA_CHAR, 4);
      check(IOCTL.call(fd, TIOCGWINSZ, winsize.address()), "ioctl");
      return new Size(winsize.getAtIndex(JAVA_CHAR, 1), winsize.getAtIndex(JAVA_CHAR, 0));
    }
  }

  @Override
  public void setRaw(boolean wanted) {
    synchronized (RAW_BY_DEVICE) {
      Raw raw = RAW_BY_DEVICE.get(device);
      if (wanted) {
        RAW_BY_DEVICE.computeIfAbsent(device, _ -> makeRaw(fd)).users.add(this);
      } else if (raw != null && raw.users.remove(this) && raw.users.isEmpty()) {
        long result = raw.restore();
        RAW_BY_DEVICE.remove(device);
        check(result, "tcsetattr");
      }
    }
  }

  private static Raw makeRaw(int fd) {
    if (!restoresAtExit) {
      Runtime.getRuntime().addShutdownHook(new Thread(LinuxTerminal::restoreAll, "gyre-terminal"));
      restoresAtExit = true;
    }
    MemorySegment before = Arena.ofAuto().allocate(TERMIOS_SIZE, Integer.BYTES);
    check(TCGETATTR.call(fd, before.address()), "tcgetattr");
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment mode = arena.allocate(TERMIOS_SIZE, Integer.BYTES).copyFrom(before);
      CFMAKERAW.callOnce(mode.address(), 0, 0, 0, 0, 0);
      // As in Node, a newline that is written still returns the carriage.
      mode.set(JAVA_INT, OUTPUT_FLAGS, before.get(JAVA_INT, OUTPUT_FLAGS));
      check(TCSETATTR.call(fd, TCSANOW, mode.address()), "tcsetattr");
    }
    return new Raw(fd, before, new HashSet<>());
  }

  private static void restoreAll() {
    synchronized (RAW_BY_DEVICE) {
      RAW_BY_DEVICE.values().forEach(Raw::restore);
    }
  }
}
