// A program can ask whether it is being debugged. Only the command can start the inspector.
'use strict';

const { defineUnsupported } = require('internal/errors');

exports.url = () => require('internal/debugged').url;

defineUnsupported(exports, 'inspector', ['Session', 'close', 'open', 'waitForDebugger']);
