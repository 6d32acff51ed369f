const { execSync } = require('child_process');
const os = require('os');

const ask = (command) => execSync(command, { encoding: 'utf8' }).trim();

console.log(os.hostname() === ask('uname -n'), os.release() === ask('uname -r'));
console.log(os.type() === ask('uname -s'), os.machine() === ask('uname -m'));
console.log(process.getuid() === Number(ask('id -u')), os.getPriority() === Number(ask('nice')));
console.log(process.umask() === parseInt(ask('umask'), 8));
console.log(Object.keys(os.cpus()[0].times), os.loadavg().length, os.freemem() <= os.totalmem());
console.log(os.networkInterfaces().lo.find(({ family }) => family === 'IPv4'));
console.log(os.constants.signals.SIGTERM, os.constants.errno.ENOENT);
console.log(Object.keys(process.memoryUsage()), Object.keys(process.resourceUsage()).length);
console.log(process.cpuUsage().user > 0, process.kill(process.pid, 0));

process.env.NUMBER = 1;
process.env['A=B'] = 'lost';
console.log([process.env.NUMBER, process.env['A=B']]);

process.setUncaughtExceptionCaptureCallback((error) => console.log('captured', error.message));
throw new Error('late');
