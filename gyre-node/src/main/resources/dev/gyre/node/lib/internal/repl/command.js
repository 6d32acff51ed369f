// The REPL of the gyre command.
'use strict';

exports.run = function run() {
  const { stdout } = process;
  stdout.write(
    `Gyre, with the API of Node.js ${process.version}.\nType ".help" for more information.\n`,
  );
  const server = require('repl').start({ useGlobal: true });
  process.on('uncaughtException', (error) => {
    server.report(error);
    server.displayPrompt(true);
  });
  server.on('exit', () => process.exit());
};
