// The binding's calls on names and directories, which it makes only when asked.
'use strict';

const tree = binding('fs').tree();

exports.tree = tree;
exports.treeRequest = (name, ...args) => ({ send: (callback) => tree[name](callback, ...args) });
