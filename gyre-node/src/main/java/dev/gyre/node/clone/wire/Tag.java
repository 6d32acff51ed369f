package dev.gyre.node.clone.wire;

/** The byte that says what follows. They are V8's, so that Node and Gyre read each other's data. */
public final class Tag {
  public static final int LATEST_VERSION = 15;

  public static final int VERSION = 0xFF;
  public static final int PADDING = 0;
  public static final int HOLE = '-';
  public static final int UNDEFINED = '_';
  public static final int NULL = '0';
  public static final int TRUE = 'T';
  public static final int FALSE = 'F';
  public static final int INT32 = 'I';
  public static final int UINT32 = 'U';
  public static final int DOUBLE = 'N';
  public static final int BIGINT = 'Z';
  public static final int UTF8_STRING = 'S';
  public static final int LATIN1_STRING = '"';
  public static final int UTF16_STRING = 'c';
  public static final int REFERENCE = '^';
  public static final int OBJECT = 'o';
  public static final int OBJECT_END = '{';
  public static final int SPARSE_ARRAY = 'a';
  public static final int SPARSE_ARRAY_END = '@';
  public static final int DENSE_ARRAY = 'A';
  public static final int DENSE_ARRAY_END = '$';
  public static final int DATE = 'D';
  public static final int TRUE_OBJECT = 'y';
  public static final int FALSE_OBJECT = 'x';
  public static final int NUMBER_OBJECT = 'n';
  public static final int BIGINT_OBJECT = 'z';
  public static final int STRING_OBJECT = 's';
  public static final int REGEXP = 'R';
  public static final int MAP = ';';
  public static final int MAP_END = ':';
  public static final int SET = '\'';
  public static final int SET_END = ',';
  public static final int BUFFER = 'B';
  public static final int RESIZABLE_BUFFER = '~';
  public static final int TRANSFERRED = 't';
  public static final int VIEW = 'V';
  public static final int SHARED = 'u';
  public static final int HOST_OBJECT = '\\';
  public static final int ERROR = 'r';

  // Within an error.
  public static final int MESSAGE = 'm';
  public static final int STACK = 's';
  public static final int CAUSE = 'c';
  public static final int ERROR_END = '.';

  // Within a view.
  public static final int DATA_VIEW = '?';
  public static final int TRACKS_LENGTH = 1;
  public static final int ON_RESIZABLE_BUFFER = 2;

  /** Each flag of a regular expression is the bit of its place here. */
  public static final String REGEXP_FLAGS = "gimyusldv";

  private Tag() {}
}
