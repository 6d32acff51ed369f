package dev.gyre.loop.process;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.io.Pipe;

/** The standard streams of this process. */
public enum StandardStream {
  IN(0),
  OUT(1),
  ERR(2);

  final int fd;

  StandardStream(int fd) {
    this.fd = fd;
  }

  /**
   * Reads or writes the stream without blocking the loop, be it a terminal, pipe, socket or file.
   * Ending or closing the pipe leaves the stream itself open. The buffers of {@code System.in} and
   * {@code System.out} are bypassed.
   */
  public Pipe open(EventLoop loop) {
    return new Pipe(
        LoopDoor.key(
            loop, LoopDoor.forHandles(loop).backendForOpening().pipes().standardStream(fd)),
        this != IN);
  }
}
