package dev.gyre.node;

import dev.gyre.node.guest.LocalGuest;
import dev.gyre.node.link.Guest;
import dev.gyre.node.link.Setup;
import dev.gyre.node.remote.ChildGuest;
import dev.gyre.node.runtime.NodeProcess;

/** What a builder had been told when it started a runtime or a pool. */
record Settings(Setup setup, Caller caller, boolean isSeparate) {
  /** It returns at once, and calls wait until the guest has started. */
  Guest startGuest() {
    return isSeparate ? ChildGuest.start(setup) : LocalGuest.onOwnThread(setup, NodeProcess::new);
  }
}
