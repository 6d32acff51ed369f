/** Node.js's event loop for Java programs. */
@SuppressWarnings("module") // The modules that the internal packages go to are built later.
module dev.gyre.loop {
  requires transitive org.jspecify;
  requires jdk.net;
  requires jdk.unsupported;

  exports dev.gyre.loop;
  exports dev.gyre.loop.fs;
  exports dev.gyre.loop.io;
  exports dev.gyre.loop.net;
  exports dev.gyre.loop.process;
  exports dev.gyre.loop.worker;

  // For Gyre's other modules. The core goes to none of them.
  exports dev.gyre.loop.backend to
      dev.gyre.sim,
      dev.gyre.http,
      dev.gyre.node,
      dev.gyre.trace;
  exports dev.gyre.loop.door to
      dev.gyre.cli,
      dev.gyre.sim,
      dev.gyre.http,
      dev.gyre.node,
      dev.gyre.trace;
  exports dev.gyre.loop.fs.open to
      dev.gyre.node;
  exports dev.gyre.loop.net.address to
      dev.gyre.http,
      dev.gyre.node;
  exports dev.gyre.loop.observe to
      dev.gyre.http,
      dev.gyre.sim,
      dev.gyre.cli,
      dev.gyre.node,
      dev.gyre.trace;
  exports dev.gyre.loop.process.wiring to
      dev.gyre.cli,
      dev.gyre.node,
      dev.gyre.trace;
  exports dev.gyre.loop.spi to
      dev.gyre.cli,
      dev.gyre.sim,
      dev.gyre.http,
      dev.gyre.node,
      dev.gyre.trace;
}
