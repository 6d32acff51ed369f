// process.report: the sections that describe the machine. Packages read them to choose a binary.
'use strict';

const os = require('os');
const { defineUnsupported } = require('internal/errors');

exports.getReport = () => ({
  header: {
    event: 'JavaScript API',
    trigger: 'GetReport',
    dumpEventTime: new Date().toISOString(),
    processId: process.pid,
    cwd: process.cwd(),
    commandLine: [process.argv0, ...process.execArgv, ...process.argv.slice(1)],
    nodejsVersion: process.version,
    arch: process.arch,
    platform: process.platform,
    componentVersions: { ...process.versions },
    osName: os.type(),
    osRelease: os.release(),
    osMachine: os.machine(),
    host: os.hostname(),
  },
  // No addon can be loaded.
  sharedObjects: [],
});

defineUnsupported(exports, 'process.report', ['writeReport']);
