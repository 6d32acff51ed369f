// Members that load on first use behave as plain ones: when copied, inherited or frozen.
'use strict';

const copy = Object.defineProperties({}, Object.getOwnPropertyDescriptors(process));
const heir = Object.create(process);
copy.cpuUsage = 'copied';
heir.memoryUsage = 'inherited';
console.log(typeof process.cpuUsage, copy.cpuUsage, typeof process.memoryUsage, heir.memoryUsage);

process.emitWarning = 'replaced';
console.log(typeof copy.emitWarning, process.emitWarning);

const util = Object.freeze(require('util'));
console.log(typeof util.parseArgs, util.MIMEType === util.MIMEType, typeof util.types.isDate);
