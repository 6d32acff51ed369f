const { addAbortListener, getEventListeners, getMaxListeners } = require('events');

const target = new EventTarget();
const leaving = new AbortController();
target.addEventListener('a', (event) => console.log('once', event.detail), { once: true });
target.addEventListener('a', { handleEvent: (event) => event.preventDefault() }, leaving);
target.addEventListener('a', (event) => console.log(event.defaultPrevented));
console.log(target.dispatchEvent(new CustomEvent('a', { detail: 7, cancelable: true })));
leaving.abort();
console.log(target.dispatchEvent(new Event('a', { cancelable: true })));
console.log(getEventListeners(target, 'a').length, getMaxListeners(target));

const source = new AbortController();
const any = AbortSignal.any([AbortSignal.any([source.signal]), new AbortController().signal]);
any.onabort = (event) => {
  console.log(event.isTrusted, event.target === any);
  event.stopImmediatePropagation();
};
any.addEventListener('abort', () => console.log('skipped'));
addAbortListener(any, () => console.log('not skipped'));
source.abort();
console.log(source, any instanceof EventTarget, getMaxListeners(any));

const { reason } = any;
console.log(`${reason}`, reason.code, reason.stack.split('\n')[0], Object.keys(reason));
console.log(structuredClone(reason).name, DOMException.DATA_CLONE_ERR, reason instanceof Error);
