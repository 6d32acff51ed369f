module consumer.everything {
  requires dev.gyre.http;
  requires dev.gyre.node;
  requires dev.gyre.sim;
  requires dev.gyre.trace;

  opens consumer.everything to
      dev.gyre.node;
}
