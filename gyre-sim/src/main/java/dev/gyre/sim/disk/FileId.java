package dev.gyre.sim.disk;

import dev.gyre.loop.backend.FileStat;

/** Which file it is, under whatever name. */
record FileId(long device, long inode) {
  static FileId of(FileStat stat) {
    return new FileId(stat.device(), stat.inode());
  }
}
