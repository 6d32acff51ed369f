// The first JavaScript of a worker: it reads its parent's greeting, then runs the program.
'use strict';

const { defineLazy } = require('internal/lazy');
const lifecycle = require('internal/lifecycle');
const { Endpoint } = require('internal/worker/endpoint');
const self = require('internal/worker/self');

/** These act on the whole process, which is the main thread's business. */
const MAIN_THREAD_ONLY =
  'abort chdir execve initgroups setegid seteuid setgid setgroups setuid'.split(' ');

const refusal = (what) =>
  require('internal/errors').codedError(
    TypeError,
    'ERR_WORKER_UNSUPPORTED_OPERATION',
    `${what} is not supported in workers`,
  );

function limitProcess() {
  for (const name of MAIN_THREAD_ONLY) {
    process[name] = function unavailable() {
      throw refusal(`process.${name}()`);
    };
    process[name].disabled = true;
  }
  process.umask = function umask(mask) {
    if (mask !== undefined) throw refusal('Setting process.umask()');
    return binding('system').umask();
  };
}

exports.run = function run() {
  const control = new Endpoint(binding('workers').control, {
    message: (request) => require('internal/worker/requests').answer(request),
  });
  lifecycle.report = (error) =>
    control.post(['error', require('internal/worker/failure').describe(error)]);
  const { entry, facts, port, stdin, env } = control.receive().message;
  Object.assign(self, facts, { parentPort: require('internal/worker/port').portOn(port) });
  if (!self.tracksFds) binding('fs').letOutliveThread();
  if (env !== undefined) require('internal/worker/shared-env').join(env);
  defineLazy(process, 'stdin', () => require('internal/worker/stdio').inputReader(stdin));
  limitProcess();
  control.setStarted(true).post(['online']);
  require('internal/main').runWorker(entry);
};
