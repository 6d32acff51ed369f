package dev.gyre.loop.backend.linux;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/**
 * A function of libc that takes up to seven integers or pointers and fails with -1 and errno.
 *
 * <p>All share one downcall handle, because linking each signature would cost milliseconds of
 * start-up. On Linux for x86-64 and aarch64 such arguments travel in the same places whatever their
 * width, variadic or not, and a callee ignores those it does not declare.
 */
public final class CFunction {
  private static final int EINTR = -4;

  @SuppressWarnings("restricted")
  private static final MethodHandle DOWNCALL =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(
                  JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG,
                  JAVA_LONG),
              Linker.Option.captureCallState("errno"));

  private final String name;
  private final MemorySegment address;
  private final boolean returnsInt;

  /** The result which says that errno has been set. */
  private final long failure;

  private CFunction(String name, boolean returnsInt, long failure) {
    this.failure = failure;
    this.name = name;
    this.address = Linker.nativeLinker().defaultLookup().find(name).orElse(MemorySegment.NULL);
    this.returnsInt = returnsInt;
  }

  public static CFunction returningInt(String name) {
    return new CFunction(name, true, -1);
  }

  /** For ssize_t, off_t and pointers. */
  public static CFunction returningLong(String name) {
    return new CFunction(name, false, -1);
  }

  /** For one that returns a pointer, or null with errno set. */
  static CFunction failingWithNull(String name) {
    return new CFunction(name, false, 0);
  }

  /** For passing it to another function. */
  public long address() {
    return address.address();
  }

  /** Returns the result or the negated errno, and tries again if a signal interrupted the call. */
  public long call(long a, long b, long c, long d, long e, long f) {
    long result;
    do {
      result = callOnce(a, b, c, d, e, f);
    } while (result == EINTR);
    return result;
  }

  public long call(long a, long b, long c, long d) {
    return call(a, b, c, d, 0, 0);
  }

  public long call(long a, long b, long c) {
    return call(a, b, c, 0, 0, 0);
  }

  public long call(long a, long b) {
    return call(a, b, 0, 0, 0, 0);
  }

  public long call(long a) {
    return call(a, 0, 0, 0, 0, 0);
  }

  /** For calls that must not be repeated, and those whose result is an error code of its own. */
  public long callOnce(long a, long b, long c, long d, long e, long f) {
    return callWithSeven(a, b, c, d, e, f, 0);
  }

  /** As {@link #callOnce}. */
  public long callWithSeven(long a, long b, long c, long d, long e, long f, long g) {
    if (address.address() == 0) {
      return ErrorCode.ENOSYS.errno();
    }
    Errno errno = Errno.take();
    long result;
    try {
      result = (long) DOWNCALL.invokeExact(address, errno.segment, a, b, c, d, e, f, g);
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable impossible) {
      throw new LinkageError(name, impossible);
    }
    // The upper half of the register is undefined when the function returns an int.
    result = returnsInt ? (int) result : result;
    result = result == failure ? -errno.value() : result;
    errno.giveBack();
    return result;
  }

  /** Returns {@code result}, unless it is a negated errno: then throws that, naming the call. */
  public static long check(long result, String syscall) {
    if (result < 0) {
      throw failure(result, syscall);
    }
    return result;
  }

  public static SystemException failure(long negatedErrno, String syscall) {
    return new SystemException(ErrorCode.ofErrno((int) negatedErrno), syscall);
  }
}
