// The REPL's dot commands. Each action has the server as its `this`.
'use strict';

function withFile(server, verb, file, action) {
  try {
    action(require('fs'));
  } catch (error) {
    server.output.write(`Failed to ${verb}: ${file} (${error.code})\n`);
    server.displayPrompt();
  }
}

module.exports = {
  break: {
    help: 'Drop the lines of an unfinished input',
    action() {
      this.clearBufferedCommand();
      this.displayPrompt();
    },
  },
  clear: {
    help: 'As .break, and start a context of its own afresh',
    action() {
      this.clearBufferedCommand();
      if (!this.useGlobal) this.resetContext();
      this.displayPrompt();
    },
  },
  exit: {
    help: 'Leave the REPL',
    action() {
      this.close();
    },
  },
  help: {
    help: 'List these commands',
    action() {
      for (const name of Object.keys(this.commands).sort()) {
        this.output.write(`.${name.padEnd(8)} ${this.commands[name].help ?? ''}\n`);
      }
      this.output.write('\nCtrl+C drops the current input, and Ctrl+D leaves\n');
      this.displayPrompt();
    },
  },
  load: {
    help: 'Run a file here',
    action(file) {
      withFile(this, 'load', file, (fs) => this.evaluate(fs.readFileSync(file, 'utf8')));
    },
  },
  save: {
    help: 'Write all that has run without an error to a file',
    action(file) {
      withFile(this, 'save', file, (fs) => {
        fs.writeFileSync(file, this.lines.join('\n'));
        this.output.write(`Session saved to: ${file}\n`);
        this.displayPrompt();
      });
    },
  },
};
