package dev.gyre.node.worker;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The mailboxes of a program that can be found by name. Safe from any thread. */
public final class Directory {
  private final Map<String, List<Mailbox>> byName = new HashMap<>();

  /** A new mailbox, which sends to all others of its name. */
  public Mailbox join(String name) {
    Mailbox mailbox = new Mailbox();
    mailbox.connect(
        () -> find(name).stream().filter(other -> !other.equals(mailbox)).toList(), () -> {});
    list(name, mailbox);
    return mailbox;
  }

  /** Lists the mailbox until it hangs up. */
  public synchronized void list(String name, Mailbox mailbox) {
    byName.computeIfAbsent(name, _ -> new ArrayList<>()).add(mailbox);
    mailbox.alsoOnLeaving(() -> unlist(name, mailbox));
  }

  public synchronized List<Mailbox> find(String name) {
    return List.copyOf(byName.getOrDefault(name, List.of()));
  }

  private synchronized void unlist(String name, Mailbox mailbox) {
    List<Mailbox> listed = byName.get(name);
    if (listed != null && listed.remove(mailbox) && listed.isEmpty()) {
      byName.remove(name);
    }
  }
}
