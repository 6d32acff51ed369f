package dev.gyre.loop.backend;

/** Linux's {@code struct statfs}, with sizes in bytes. What a back end cannot learn is 0. */
public record FileSystemStat(
    long type,
    long blockSize,
    long totalBytes,
    long freeBytes,
    long availableBytes,
    long totalInodes,
    long freeInodes) {}
