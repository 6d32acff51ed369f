// A client that hears nothing in time pays again, though the first payment went through.
const assert = require('node:assert');
const net = require('node:net');

const payments = [];
const bank = net.createServer((socket) => {
  socket.setEncoding('utf8').once('data', (key) => {
    if (process.argv[2] !== 'fixed' || !payments.includes(key)) payments.push(key);
    socket.end('.');
  });
});

function pay() {
  const socket = net.connect(8080).resume();
  socket.write('k');
  return new Promise((resolve) => socket.on('end', resolve));
}

async function payOrRetry() {
  let second;
  const retry = setTimeout(() => (second = pay()), 400); // RACE
  await pay(); // RACE
  clearTimeout(retry);
  await second;
  bank.close();
  assert.equal(payments.length, 1);
}

bank.listen(8080, payOrRetry);
