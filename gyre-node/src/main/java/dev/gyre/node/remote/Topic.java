package dev.gyre.node.remote;

/** What a message is about. Those that name a reply are questions. */
enum Topic {
  /** Either way: the answer to the question with this id, or a failure. */
  REPLY,
  /** Either way: the sender no longer holds the object with this id. */
  RELEASE,

  /** To the child: its setup. The reply says whether it compiles. */
  START,
  /** To the child: function, arguments, form, whether it cannot wait, and the turn it is within. */
  CALL,
  /** To the child: the call with this id was given up. */
  ABANDON,
  /** To the child: send {@link #TAKE} when the loop is free. */
  OFFER,
  /** To the child: end the runtime, for this reason. */
  END,

  /** To the host, as a turn: function, overload and arguments. The reply is the result. */
  CALLBACK,
  /** To the host, as a turn: send the call of the oldest offer, if there is one. */
  TAKE,
  /** To the host: reply with this future's value. */
  AWAIT,
  /** To the host: 1 or 2, and bytes for that stream. */
  OUTPUT,
  /** To the host: reply with up to this many bytes of input, or null at its end. */
  INPUT,
  /** To the host: reply with the result of a method of Resources, for a name. */
  RESOURCE,
  /** To the host: why the runtime has ended. */
  ENDED,
  /** To the host: the exit code, now that all is freed. */
  EXITED
}
