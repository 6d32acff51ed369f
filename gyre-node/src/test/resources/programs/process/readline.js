const readline = require('readline');
const { PassThrough, Readable } = require('stream');

process.env.TERM = 'xterm';

async function main() {
  const chunks = ['one\r', '\ntw', Buffer.from([0x6f, 0xc3]), Buffer.from([0xa9, 10]), 'last'];
  const input = Readable.from(chunks);
  for await (const line of readline.createInterface({ input, crlfDelay: Infinity })) console.log(line);

  const keys = new PassThrough();
  const completer = (line) => [['status', 'stash'].filter((word) => word.startsWith(line)), line];
  const rl = readline.promises.createInterface({ input: keys, terminal: true, completer });
  for (const typed of [
    ['ac', '\u001b[D', 'b'],
    ['one two', '\u0017', 'three', '\u0001', '> '],
    ['\u001b[A', '\u001b[A', '\u007f'],
    ['cut', '\u0015', '[', '\u0019', '😀', '\u007f', ']'],
    ['stat', '\t'],
  ]) {
    const answer = rl.question('? ');
    for (const key of [...typed, '\r']) {
      keys.write(key);
      await new Promise(setImmediate);
    }
    console.log(await answer);
  }
  console.log(rl.history);
  keys.once('keypress', (text, key) => console.log(text, key));
  keys.write('\u001b[1;5C');
  rl.close();
  await rl.question('? ').catch(({ code }) => console.log(code));
}
main();
