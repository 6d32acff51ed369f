// What a primary and a worker say to each other: acts, some of which are answered.
'use strict';

const COMMAND = 'NODE_CLUSTER';

/** A write fails only if the channel is closing, which 'disconnect' reports. */
const ignore = () => {};

class Link {
  #target;
  #unanswered = new Map();
  #lastNumber = 0;

  /** `acts` has a function (message, handle, answer) for each act that this side takes. */
  constructor(target, acts) {
    this.#target = target;
    target.on('internalMessage', (message, handle) => {
      if (message.cmd !== COMMAND) return;
      const answer = (reply, sent) => this.tell({ ...reply, ack: message.seq }, sent);
      if (this.#unanswered.has(message.ack)) this.#settle(message.ack, message, handle);
      else if (Object.hasOwn(acts, message.act)) acts[message.act](message, handle, answer);
    });
    target.once('disconnect', () => {
      for (const number of this.#unanswered.keys()) this.#settle(number);
    });
  }

  tell(message, handle) {
    if (this.#target.connected) this.#target.send({ cmd: COMMAND, ...message }, handle, ignore);
  }

  /** `onAnswer(reply, handle)` is given nothing if the other side leaves first. */
  ask(message, handle, onAnswer) {
    if (!this.#target.connected) return process.nextTick(onAnswer);
    const seq = ++this.#lastNumber;
    this.#unanswered.set(seq, onAnswer);
    this.tell({ ...message, seq }, handle);
  }

  #settle(number, reply, handle) {
    const onAnswer = this.#unanswered.get(number);
    this.#unanswered.delete(number);
    onAnswer(reply, handle);
  }
}

module.exports = { Link };
