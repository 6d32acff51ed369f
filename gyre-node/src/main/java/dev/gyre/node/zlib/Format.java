package dev.gyre.node.zlib;

/** What surrounds the compressed data. */
public enum Format {
  RAW,
  ZLIB,
  GZIP,
  /** For decompressing: zlib or gzip, by the first byte. */
  EITHER
}
