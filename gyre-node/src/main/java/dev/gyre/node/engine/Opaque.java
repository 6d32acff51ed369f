package dev.gyre.node.engine;

import com.oracle.truffle.api.interop.TruffleObject;

/** A Java object that JavaScript can hold and hand back, but not look into. */
public final class Opaque implements TruffleObject {
  final Object content;

  public Opaque(Object content) {
    this.content = content;
  }
}
