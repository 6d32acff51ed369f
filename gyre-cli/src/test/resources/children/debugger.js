// A DevTools client stops a program at a breakpoint, reads a variable, steps, and lets it end.
const { spawn } = require('child_process');
const { once } = require('events');
const fs = require('fs');
const http = require('http');

fs.writeFileSync('sum.js', `function add(a, b) {
  const total = a + b;
  return total;
}
console.log('result', add(20, 22));
`);
const child = spawn(process.execPath, ['--inspect-brk=0', 'sum.js']);
const output = child.stdout.toArray();

async function main(url) {
  const { host } = new URL(url);
  const [target] = await (await fetch(`http://${host}/json/list`)).json();
  console.log(host.split(':')[0], target.webSocketDebuggerUrl === url);
  const [foreign] = await once(http.get(`http://${host}/json/list`, { headers: { host: 'a.example' } }), 'response');
  console.log(foreign.resume().statusCode);

  const socket = new WebSocket(url);
  const waiting = new Map();
  const next = (key) => new Promise((resolve) => waiting.set(key, resolve));
  socket.onmessage = ({ data }) => {
    const { id, method, result, params } = JSON.parse(data);
    waiting.get(id ?? method)?.(result ?? params);
  };
  let lastId = 0;
  const ask = (method, params) => (socket.send(JSON.stringify({ id: ++lastId, method, params })), next(lastId));
  const pauseAfter = async (method) => (await Promise.all([next('Debugger.paused'), ask(method)]))[0].callFrames[0];
  await once(socket, 'open');
  await ask('Runtime.enable');
  await ask('Debugger.enable');
  await pauseAfter('Runtime.runIfWaitingForDebugger');
  await ask('Debugger.setBreakpointByUrl', { url: require('url').pathToFileURL(fs.realpathSync('sum.js')).href, lineNumber: 1 });
  const stopped = await pauseAfter('Debugger.resume');
  console.log(stopped.functionName, stopped.location.lineNumber);
  const { callFrameId, location, scopeChain } = await pauseAfter('Debugger.stepOver');
  console.log(location.lineNumber, (await ask('Debugger.evaluateOnCallFrame', { callFrameId, expression: 'total' })).result.value);
  const { result } = await ask('Runtime.getProperties', { objectId: scopeChain[0].object.objectId });
  console.log(result.map(({ name }) => name).filter((name) => /^(a|b|total)$/.test(name)).sort());
  socket.close();
  console.log(`${await output}`.trim());
}

require('readline').createInterface({ input: child.stderr }).once('line', (line) => main(/ws:\S+/.exec(line)[0]));
