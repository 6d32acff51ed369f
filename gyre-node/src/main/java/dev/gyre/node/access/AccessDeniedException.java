package dev.gyre.node.access;

/** A program reached for what its host does not allow. JavaScript sees ERR_ACCESS_DENIED. */
public final class AccessDeniedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String permission;
  private final String resource;

  AccessDeniedException(String permission, String resource) {
    super("Access to this API has been restricted: " + permission + " " + resource);
    this.permission = permission;
    this.resource = resource;
  }

  /** As Node names it: FileSystemRead, FileSystemWrite, Net or ChildProcess. */
  public String permission() {
    return permission;
  }

  public String resource() {
    return resource;
  }
}
