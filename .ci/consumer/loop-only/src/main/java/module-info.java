module consumer.loop {
  requires dev.gyre.loop;
}
