// Apart from cluster itself, so that a server can ask without loading that.
'use strict';

/** Set before the program starts, in a process that a cluster has forked. */
exports.isWorker = false;
exports.id = undefined;
