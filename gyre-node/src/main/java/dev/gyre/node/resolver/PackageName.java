package dev.gyre.node.resolver;

/** A bare specifier in its parts: "@a/b/c" is the name "@a/b" and the subpath "./c". */
record PackageName(String name, String subpath) {
  static PackageName of(String specifier) {
    int slash = specifier.indexOf('/', specifier.startsWith("@") ? specifier.indexOf('/') + 1 : 0);
    String name = slash < 0 ? specifier : specifier.substring(0, slash);
    return new PackageName(name, "." + specifier.substring(name.length()));
  }

  boolean isValid() {
    return !name.isEmpty()
        && !name.startsWith(".")
        && !name.contains("%")
        && !name.contains("\\")
        && (!name.startsWith("@") || name.contains("/"));
  }
}
