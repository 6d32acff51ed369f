// What any thread can ask of another by its id: postMessageToThread, and a worker's CPU time.
'use strict';

const { Endpoint, mailboxPair, namedMailbox, postToName } = require('internal/worker/endpoint');
const { threadId } = require('internal/worker/self');

const failure = (code, message) => require('internal/errors').codedError(Error, code, message);

const ANSWERS = {
  cpuUsage: (previous) => process.threadCpuUsage(previous),
  message(value, source) {
    try {
      return process.emit('workerMessage', value, source) ? 'heard' : undefined;
    } catch {
      return 'errored';
    }
  },
};

function answer([request, argument, source, replyTo]) {
  const reply = new Endpoint(replyTo, {});
  try {
    reply.post(ANSWERS[request](argument, source));
  } finally {
    reply.close();
  }
}

let mainInbox;

/** A worker has its inbox from the start; the main thread needs one once there are workers. */
function openInbox() {
  if (threadId !== 0) return;
  mainInbox ??= new Endpoint(namedMailbox('thread 0'), { message: answer }).setStarted(true);
}

/** The answer is undefined if there is no such thread, or if it ends first. */
function ask(id, request, argument, transfers = [], timeout = undefined) {
  const [near, far] = mailboxPair();
  postToName(`thread ${id}`, [request, argument, threadId, far], transfers);
  const { promise, resolve } = Promise.withResolvers();
  const reply = new Endpoint(near, { message: resolve, close: resolve });
  reply.setStarted(true).setRef(true);
  const timer =
    timeout === undefined ? null : require('timers').setTimeout(resolve, timeout, 'late');
  return promise.finally(() => {
    timer?.close();
    reply.close();
  });
}

async function postMessageToThread(id, value, transferList, timeout) {
  if (typeof transferList === 'number' && timeout === undefined) {
    return postMessageToThread(id, value, undefined, transferList);
  }
  if (timeout !== undefined) require('internal/validate').validateNumber(timeout, 'timeout');
  if (timeout < 0) throw require('internal/errors').outOfRange('timeout', '>= 0', timeout);
  if (id === threadId) {
    throw failure('ERR_WORKER_MESSAGING_SAME_THREAD', 'Cannot sent a message to the same thread');
  }
  const transfers = require('internal/structured-clone').transfersOf(transferList);
  const limit = Number.isFinite(timeout) ? timeout : undefined;
  switch (await ask(id, 'message', value, transfers, limit)) {
    case 'heard':
      return undefined;
    case 'errored':
      throw failure(
        'ERR_WORKER_MESSAGING_ERRORED',
        'The destination thread threw an error while processing the message',
      );
    case 'late':
      throw failure(
        'ERR_WORKER_MESSAGING_TIMEOUT',
        'Sending a message to another thread timed out',
      );
    default:
      throw failure(
        'ERR_WORKER_MESSAGING_FAILED',
        'The destination thread no longer exists or is not listening for `workerMessage` events',
      );
  }
}

module.exports = { answer, ask, openInbox, postMessageToThread };
