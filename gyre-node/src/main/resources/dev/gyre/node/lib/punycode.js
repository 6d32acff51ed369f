// The package of the same name. Node deprecates it, but much of npm still requires it.
'use strict';

binding('builtins').compileWebjar('punycode/2.3.1/punycode.js')(exports, require, module);
if (binding('modules').flags['--pending-deprecation'])
  require('internal/pending-deprecation').punycodeLoaded();
