package dev.gyre.cli;

import dev.gyre.cli.simulation.Settings;
import dev.gyre.loop.Microtasks;
import dev.gyre.node.runtime.Launch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a command line asks for. */
sealed interface Command {
  record Help() implements Command {}

  record Version() implements Command {}

  /**
   * Runs a program.
   *
   * @param replayWords all the words, but for those that ask for a search
   * @param options the words that were meant for gyre
   * @param arguments the words that are meant for the program
   */
  record Run(
      Launch.Entry entry,
      Microtasks microtasks,
      Diagnostics diagnostics,
      @Nullable Settings simulation,
      List<String> replayWords,
      NodeFlags flags,
      List<String> options,
      List<String> arguments)
      implements Command {}
}
