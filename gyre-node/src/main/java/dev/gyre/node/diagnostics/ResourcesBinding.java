package dev.gyre.node.diagnostics;

import dev.gyre.loop.Handle;
import dev.gyre.loop.Timer;
import dev.gyre.loop.backend.WorkKind;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.fs.FileWatcher;
import dev.gyre.loop.io.StreamHandle;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import dev.gyre.loop.net.UdpSocket;
import dev.gyre.loop.net.UnixServer;
import dev.gyre.loop.observe.Hold;
import dev.gyre.loop.observe.PoolJob;
import dev.gyre.loop.process.ChildProcess;
import dev.gyre.loop.process.SignalHandle;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.host.Host;
import java.util.ArrayList;
import java.util.List;

/** What keeps the loop alive, by the names that Node has for it. */
public final class ResourcesBinding {
  private ResourcesBinding() {}

  public static void install(Exports exports, Host host) {
    exports.function("activeResources", _ -> activeResources(host));
  }

  /** Node also lists sockets that are open but not reading. */
  private static List<String> activeResources(Host host) {
    List<String> names = new ArrayList<>();
    for (Hold hold : LoopDoor.forObservers(host.loop).holds()) {
      names.add(
          switch (hold.kind()) {
            case TIMEOUT -> "Timeout";
            case IMMEDIATE -> "Immediate";
            default -> nameOf(hold.subject());
          });
    }
    for (Handle handle : host.loop.handles()) {
      if (handle instanceof StreamHandle && handle.hasRef() && !handle.isActive()) {
        names.add(nameOf(handle));
      }
    }
    return names;
  }

  private static String nameOf(Object resource) {
    return switch (resource) {
      case Timer _ -> "Timeout";
      case PoolJob job when job.kind() == WorkKind.FILE -> "FSReqCallback";
      case PoolJob job when job.kind() == WorkKind.LOOKUP -> "GetAddrInfoReqWrap";
      case PoolJob _ -> "WorkReq";
      case TcpServer _ -> "TCPServerWrap";
      case TcpSocket _ -> "TCPSocketWrap";
      case UnixServer _, StreamHandle _ -> "PipeWrap";
      case UdpSocket _ -> "UDPWrap";
      case ChildProcess _ -> "ProcessWrap";
      case FileWatcher _ -> "FSEventWrap";
      case SignalHandle _ -> "SignalWrap";
      case Handle handle when handle.toString().startsWith("Connect") -> "ConnectWrap";
      case Handle handle when handle.toString().equals("MessagePort") -> "MessagePort";
      case Handle handle -> handle.getClass().getSimpleName();
      default -> "WriteWrap";
    };
  }
}
