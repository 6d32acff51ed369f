package dev.gyre.loop.backend;

/** The flags of {@link FileCalls#open}. On every platform they have Linux's values for x86-64. */
public final class OpenFlags {
  public static final int RDONLY = 0;
  public static final int WRONLY = 1;
  public static final int RDWR = 2;

  /** The bits that hold one of the three above. */
  public static final int ACCMODE = 3;

  public static final int CREAT = 0x40;
  public static final int EXCL = 0x80;
  public static final int NOCTTY = 0x100;
  public static final int TRUNC = 0x200;
  public static final int APPEND = 0x400;
  public static final int DSYNC = 0x1000;
  public static final int DIRECT = 0x4000;
  public static final int DIRECTORY = 0x10000;
  public static final int NOFOLLOW = 0x20000;
  public static final int SYNC = 0x100000 | DSYNC;

  private OpenFlags() {}
}
