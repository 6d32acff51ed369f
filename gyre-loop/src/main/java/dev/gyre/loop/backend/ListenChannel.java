package dev.gyre.loop.backend;

/** A listening socket. Closing one for a Unix socket removes its file. */
public interface ListenChannel extends SocketChannel {}
