// What packages such as execa and tinypool hand to spawn and to events.once.
const { execFile, spawn, spawnSync } = require('node:child_process');
const { once } = require('node:events');

const options = { maxBuffer: [1, 2, 3] };
for (const collecting of [execFile, spawnSync]) {
  try {
    collecting('true', options);
  } catch (error) {
    console.log(collecting.name, 'refuses', error.message.includes('maxBuffer'));
  }
}

const child = spawn('true', options);
const wrapper = { on() {}, once: (name, listener) => child.once(name, listener) };
once(wrapper, 'exit').then((results) => console.log('exit', results));
