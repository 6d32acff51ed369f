const repl = require('repl');
const { PassThrough } = require('stream');

const input = new PassThrough();
const server = repl.start({ input, output: process.stdout });
server.context.given = 20;
server.context.next = (line) => void setImmediate(() => input.write(`${line}\n`));
server.on('exit', () => console.log('bye'));
input.write(`given + 1
_ * 2
function twice(x) {
  return [x,
    x];
}
twice(\`a
b\`)
{ a: 1 }
throw new RangeError('no')
_error.message
.nothing
const { n } = await Promise.resolve({ n: 4 }); await next('n + 1\\n.exit')
`);
