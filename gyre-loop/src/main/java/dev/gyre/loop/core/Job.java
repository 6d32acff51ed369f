package dev.gyre.loop.core;

import org.jspecify.annotations.Nullable;

/** The commonest kind of promise job, which the dispatcher runs without an interface call. */
public abstract class Job implements Runnable {
  private final Locals.@Nullable Values values;

  /** It will run with these loop locals. */
  protected Job(Locals.@Nullable Values values) {
    this.values = values;
  }

  protected abstract void perform();

  @Override
  public final void run() {
    if (values == null) {
      perform();
    } else {
      values.owner().runWith(values, this::perform);
    }
  }
}
