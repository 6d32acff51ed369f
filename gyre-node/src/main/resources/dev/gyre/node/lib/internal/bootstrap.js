// The first JavaScript of a program: the loader of built-in modules, then the globals.
// It is a function of (loadBinding, execPath, execArgv, args, env), and returns the lifecycle.
'use strict';

const bindings = new Map();
const modules = new Map();
const process = {};

function binding(name) {
  if (!bindings.has(name)) bindings.set(name, loadBinding(name));
  return bindings.get(name);
}

function require(id) {
  let module = modules.get(id);
  if (module === undefined || (module.began >= 0 && module.began < binding('builtins').stops())) {
    const body = binding('builtins').compile(id);
    // A host's timeout runs no catch, so a module that it has stopped is known by when it began.
    module = { exports: {}, began: binding('builtins').stops() };
    modules.set(id, module);
    try {
      body.call(module.exports, module.exports, require, module, binding, process);
      module.began = -1;
    } catch (error) {
      // A stack overflow can strike anywhere, and must not leave half a module behind.
      modules.delete(id);
      throw error;
    }
  }
  return module.exports;
}

// Globals first: a forked child opens its channel, a stream, while its process is set up.
require('internal/globals');
require('internal/process').setUp({ execPath, execArgv, args, env });
return require('internal/lifecycle');
