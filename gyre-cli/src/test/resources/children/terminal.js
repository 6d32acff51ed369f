// A program at a terminal, which util-linux's script provides: its size, colours and raw keys.
const tty = require('tty');

if (process.argv[2] === 'inside') {
  const { stdin, stdout } = process;
  console.log(tty.isatty(0), stdout instanceof tty.WriteStream, stdin instanceof tty.ReadStream);
  console.log(`${stdout.getWindowSize()} ${stdout.getColorDepth({ TERM: 'xterm-256color' })} ${stdout.hasColors(16, { NO_COLOR: '1' })}`);
  stdout.cursorTo(0);
  stdin.setRawMode(true).once('data', (key) => {
    stdin.setRawMode(false).pause();
    console.log(`got ${key.toString('hex')} ${stdin.isRaw}`);
  });
  console.log(`ready ${stdin.isRaw}`);
} else {
  console.log(tty.isatty(1), process.stdout.isTTY);
  const env = { PATH: process.env.PATH, HOME: process.env.HOME, TERM: 'dumb', SHELL: '/bin/sh', COMMAND: process.execPath, PROGRAM: __filename };
  const child = require('child_process').spawn('script', ['-qec', 'stty cols 91 rows 23; "$COMMAND" "$PROGRAM" inside', '/dev/null'], { env });
  require('readline').createInterface({ input: child.stdout }).on('line', (line) => {
    console.log(JSON.stringify(line));
    // In raw mode this is a byte like any other, and no signal.
    if (line.includes('ready')) child.stdin.write('\x03');
  });
  child.on('exit', (code) => child.stdin.destroy());
}
