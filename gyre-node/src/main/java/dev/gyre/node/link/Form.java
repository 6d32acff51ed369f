package dev.gyre.node.link;

import java.util.ArrayList;
import java.util.List;

/**
 * What Java wants of a JavaScript value: which parts to copy, and which to leave alive. A primitive
 * always comes as it is. The parts are filled in afterwards, since a form can contain itself.
 */
public final class Form {
  /** What is taken from an object. */
  public enum Kind {
    /** Nothing; and it may be any value. */
    IGNORED,
    /** Nothing: an object is a {@link Misfit}. */
    PRIMITIVE,
    DATE,
    BYTES,
    /** A List, of members that have the form of the one part. */
    SEQUENCE,
    /** {@link Entries}, whose keys and values have the forms of the two parts. */
    MAP,
    /** A List of the named properties, each in the form of its part. */
    FIELDS,
    /** A {@link JsObject}, which must have the named members. */
    LIVE,
    /** A {@link JsObject}, for a promise of any value. */
    PROMISE,
    /** Whichever of a date, bytes, a sequence and a map it is. */
    ANY
  }

  public static final Form ANY = new Form(Kind.ANY, "Object", List.of());

  public final Kind kind;
  public final String typeName;
  public final List<String> names;
  public final List<Form> parts = new ArrayList<>();

  public Form(Kind kind, String typeName, List<String> names) {
    this.kind = kind;
    this.typeName = typeName;
    this.names = names;
  }

  public Form part(int index) {
    return kind == Kind.ANY ? this : parts.get(index);
  }
}
