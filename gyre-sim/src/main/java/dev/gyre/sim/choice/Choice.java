package dev.gyre.sim.choice;

/** The kinds of thing that a run leaves open, each with its words for a subject and a value. */
public enum Choice {
  CALLBACK(true, "a callback takes %2$s"),
  POOL_WAKES(true, "a thread of the pool takes %2$s to wake"),
  JOB_RUNS(true, "%s takes %s before it has its effect"),
  JOB_RETURNS(true, "the result of %s takes %s to reach the loop"),
  PACKET(true, "a packet %s takes %s"),
  THREAD_WAKES(true, "%s takes %s to wake"),
  READ_SIZE(false, "a read gets only %2$s of the bytes that have arrived"),
  BUFFER_SIZE(false, "a socket's buffer holds %2$s bytes"),
  ORDER(false, "%s that are ready together are served in another order"),
  FAULT(false, "%s");

  /** Whether its value is nanoseconds, of which any amount in between could be chosen too. */
  public final boolean isTime;

  final String wording;

  Choice(boolean isTime, String wording) {
    this.isTime = isTime;
    this.wording = wording;
  }
}
