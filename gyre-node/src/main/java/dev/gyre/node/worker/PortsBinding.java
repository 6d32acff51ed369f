package dev.gyre.node.worker;

import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.engine.Packer;
import dev.gyre.node.engine.Parcel;
import dev.gyre.node.errors.JsError;
import dev.gyre.node.host.Host;
import java.util.List;

/** The ends of message channels and broadcast channels. */
public final class PortsBinding {
  private PortsBinding() {}

  public static void install(Exports exports, Host host, Directory directory) {
    Ports ports = new Ports(host);
    exports.function("pair", _ -> Mailbox.pair().stream().map(Opaque::new).toList());
    exports.function("join", a -> new Opaque(directory.join(a.string(0))));
    exports.function(
        "open", a -> new Opaque(ports.open(a.opaque(0, Mailbox.class), a.value(1), a.value(2))));
    exports.procedure("post", a -> post(port(a).mailbox().recipients(), a));
    exports.procedure("postTo", a -> post(directory.find(a.string(0)), a));
    exports.function(
        "take",
        a -> {
          Parcel parcel = port(a).take();
          return parcel == null ? null : new Opaque(parcel);
        });
    exports.procedure("setStarted", a -> port(a).setStarted(a.bool(1)));
    exports.procedure("ref", a -> port(a).handle.ref());
    exports.procedure("unref", a -> port(a).handle.unref());
    exports.function("hasRef", a -> port(a).handle.hasRef());
    exports.function("isClosed", a -> port(a).handle.isClosed());
    exports.procedure("close", a -> port(a).close());
    exports.function("detach", a -> new Opaque(port(a).detach()));
  }

  /** (_, packer, value, transferList). A refused message keeps what it would have transferred. */
  private static void post(List<Mailbox> recipients, Arguments a) {
    for (Mailbox recipient : recipients) {
      if (recipient.isFull()) {
        throw JsError.error(
            "ENOBUFS",
            "Cannot post a message: %d MiB of earlier ones have not been received"
                .formatted(Mailbox.CAPACITY >> 20));
      }
    }
    Parcel parcel = a.opaque(1, Packer.class).pack(a.value(2), a.value(3));
    if (recipients.isEmpty()) {
      Mailbox.discard(parcel);
    }
    for (Mailbox recipient : recipients) {
      recipient.deliver(parcel);
    }
  }

  private static Ports.Port port(Arguments a) {
    return a.opaque(0, Ports.Port.class);
  }
}
