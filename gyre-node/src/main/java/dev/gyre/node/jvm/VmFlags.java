package dev.gyre.node.jvm;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.NoSuchElementException;

/**
 * Finds one of HotSpot's flags in memory, through the tables that it exports for debuggers. The
 * management API can change only a few flags, and none of the compilers'.
 */
@SuppressWarnings("restricted") // The JVMs that Gyre starts allow native access.
final class VmFlags {
  private final MemorySegment memory = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);
  private final SymbolLookup jvm =
      SymbolLookup.libraryLookup(System.mapLibraryName("jvm"), Arena.global());

  private long flagFields;

  private VmFlags() {}

  /** Of a flag of the type intx. Throws a RuntimeException if this JVM has no such tables. */
  static MemorySegment find(String name) {
    return new VmFlags().flag(name);
  }

  private MemorySegment flag(String name) {
    long flags = word(word(field("flags") + exported("gHotSpotVMStructEntryAddressOffset")));
    long offsetAt = exported("gHotSpotVMStructEntryOffsetOffset");
    long nameAt = word(field("_name") + offsetAt);
    long valueAt = word(field("_addr") + offsetAt);
    long type =
        row(
            exported("gHotSpotVMTypes"),
            exported("gHotSpotVMTypeEntryArrayStride"),
            exported("gHotSpotVMTypeEntryTypeNameOffset"),
            "JVMFlag");
    long size = word(type + exported("gHotSpotVMTypeEntrySizeOffset"));
    return memory.asSlice(word(row(flags, size, nameAt, name) + valueAt), Long.BYTES);
  }

  /** The row that describes a field of JVMFlag. The rows of one type are together. */
  private long field(String name) {
    long stride = exported("gHotSpotVMStructEntryArrayStride");
    if (flagFields == 0) {
      flagFields =
          row(
              exported("gHotSpotVMStructs"),
              stride,
              exported("gHotSpotVMStructEntryTypeNameOffset"),
              "JVMFlag");
    }
    return row(flagFields, stride, exported("gHotSpotVMStructEntryFieldNameOffset"), name);
  }

  /** Each table ends with a row that has no name. */
  private long row(long table, long stride, long nameAt, String name) {
    for (long row = table; word(row + nameAt) != 0; row += stride) {
      long text = word(row + nameAt);
      if (memory.get(JAVA_BYTE, text) == name.charAt(0) && memory.getString(text).equals(name)) {
        return row;
      }
    }
    throw new NoSuchElementException(name);
  }

  private long exported(String symbol) {
    return word(jvm.findOrThrow(symbol).address());
  }

  private long word(long address) {
    return memory.get(JAVA_LONG, address);
  }
}
