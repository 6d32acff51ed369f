'use strict';

const { defineLazy } = require('internal/lazy');

const native = binding('system');

const INT32 = [-(2 ** 31), 2 ** 31 - 1];
const MACHINES = { x64: 'x86_64', arm64: 'aarch64' };
const isWindows = process.platform === 'win32';
const TYPES = { darwin: 'Darwin', win32: 'Windows_NT' };

const validateInteger = (...args) => require('internal/validate').validateInteger(...args);

function systemError({ errno, code }, syscall) {
  const text = require('util').getSystemErrorMessage(errno);
  const message = `A system error occurred: ${syscall} returned ${code} (${text})`;
  const error = require('internal/errors').codedError(Error, 'ERR_SYSTEM_ERROR', message);
  Object.defineProperty(error, 'name', {
    value: 'SystemError',
    writable: true,
    configurable: true,
  });
  return Object.assign(error, { info: { errno, code, message: text, syscall }, errno, syscall });
}

function attempt(syscall, action) {
  try {
    return action();
  } catch (error) {
    throw error.errno ? systemError(error, syscall) : error;
  }
}

const windowsUser = () => ({
  uid: -1,
  gid: -1,
  username: native.property('user.name'),
  homedir: native.property('user.home'),
  shell: null,
});

function userInfo(options) {
  const encoding = options?.encoding;
  const user = isWindows
    ? windowsUser()
    : attempt('uv_os_get_passwd', () => native.userById(process.geteuid()));
  if (user === undefined) throw systemError({ errno: -2, code: 'ENOENT' }, 'uv_os_get_passwd');
  const encode = (text) => {
    if (encoding === 'buffer') return Buffer.from(text);
    return Buffer.isEncoding(encoding) ? Buffer.from(text).toString(encoding) : text;
  };
  const [username, homedir, shell] = [user.username, user.homedir, user.shell].map(
    (text) => text && encode(text),
  );
  return { __proto__: null, uid: user.uid, gid: user.gid, username, homedir, shell };
}

const facts = {
  arch: () => process.arch,
  availableParallelism: () => native.parallelism(),
  endianness: () => (native.littleEndian ? 'LE' : 'BE'),
  freemem: () => native.memory('MemAvailable'),
  homedir: () => process.env[isWindows ? 'USERPROFILE' : 'HOME'] ?? native.property('user.home'),
  hostname: () => native.kernel('hostname'),
  machine: () => MACHINES[process.arch] ?? process.arch,
  platform: () => process.platform,
  release: () => native.property('os.version'),
  tmpdir() {
    const { TMPDIR, TMP, TEMP } = process.env;
    if (isWindows)
      return (TEMP || TMP || native.property('java.io.tmpdir')).replace(/(?<!:)\\$/, '');
    const folder = TMPDIR || TMP || TEMP || '/tmp';
    return folder.length > 1 && folder.endsWith('/') ? folder.slice(0, -1) : folder;
  },
  totalmem: () => native.memory('MemTotal'),
  type: () => TYPES[process.platform] ?? native.property('os.name'),
  uptime: () => native.numbers('uptime', 1)[0],
  version: () => native.kernel('version'),
};
// Programs put these into text without calling them.
for (const fact of Object.values(facts)) fact[Symbol.toPrimitive] = () => fact();

Object.assign(exports, facts, {
  cpus: () =>
    native.processors().map(([model, speed, user, nice, sys, idle, irq]) => ({
      model,
      speed,
      times: { user, nice, sys, idle, irq },
    })),
  loadavg: () => native.numbers('loadavg', 3),
  networkInterfaces: () => native.addresses(),
  getPriority(pid = 0) {
    validateInteger(pid, 'pid', ...INT32);
    return attempt('uv_os_getpriority', () => native.priority(pid));
  },
  setPriority(pid, priority) {
    if (priority === undefined) [pid, priority] = [0, pid];
    validateInteger(pid, 'pid', ...INT32);
    validateInteger(priority, 'priority', -20, 19);
    attempt('uv_os_setpriority', () => native.setPriority(pid, priority));
  },
  userInfo,
});
defineLazy(exports, 'constants', () => require('internal/os/constants'));

Object.defineProperties(exports, {
  EOL: { value: isWindows ? '\r\n' : '\n', enumerable: true, configurable: true },
  devNull: { value: isWindows ? '\\\\.\\nul' : '/dev/null', enumerable: true, configurable: true },
});
