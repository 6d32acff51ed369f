'use strict';

const names = ['exec', 'execFile', 'execFileSync', 'execSync', 'fork', 'spawn', 'spawnSync'];
require('internal/errors').defineUnsupported(exports, 'child_process', names);
