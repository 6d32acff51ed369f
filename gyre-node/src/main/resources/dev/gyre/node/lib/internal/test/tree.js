// Tests and suites, and the order in which they and their hooks run.
'use strict';

const { AsyncLocalStorage, AsyncResource } = require('async_hooks');
const { setImmediate, setTimeout, clearTimeout } = require('timers');
const { validateFunction } = require('internal/validate');
const { SuiteContext, TestContext } = require('internal/test/context');
const report = require('internal/test/report');

const active = new AsyncLocalStorage();

/** Calls a test or hook, which may end by returning, by its promise or by a callback. */
function complete(body, context) {
  return new Promise((resolve, reject) => {
    if (body.length < 2) resolve(body.call(context, context));
    else body.call(context, context, (error) => (error ? reject(error) : resolve()));
  });
}

function within({ signal, timeout }, step) {
  if (timeout === Infinity && signal === undefined) return step();
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const expire = () => reject(new Error(`test timed out after ${timeout}ms`));
    const timer = timeout === Infinity ? undefined : setTimeout(expire, timeout);
    const abort = () => reject(signal.reason);
    signal?.addEventListener('abort', abort);
    step()
      .then(resolve, reject)
      .finally(() => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', abort);
      });
  });
}

class Test {
  children = [];
  errors = [];
  notes = [];
  hooks = { before: [], after: [], beforeEach: [], afterEach: [] };
  controller = new AbortController();
  isDone = false;
  #waiting = [];
  #running = 0;
  #prepared;

  constructor(parent, name, options, body) {
    Object.assign(this, { parent, name, body, skip: options.skip, todo: options.todo });
    if (options.expectFailure) throw require('internal/errors').unsupported('expectFailure');
    this.signal = options.signal;
    if (options.only) this.choose();
    this.timeout = options.timeout ?? parent?.timeout ?? Infinity;
    const concurrency = options.concurrency ?? parent?.concurrency ?? 1;
    this.concurrency = concurrency === true ? Infinity : concurrency || 1;
    this.context = this.isSuite ? new SuiteContext(this) : new TestContext(this, options.plan);
    this.outcome = Promise.withResolvers();
  }

  get isSuite() {
    return false;
  }

  get hasFailed() {
    return this.errors.length > 0 || this.children.some((child) => child.hasFailed && !child.todo);
  }

  /** Whether `only` has chosen others in its place. */
  get isPassedOver() {
    return this.parent.runsOnlyChosen && !this.isChosen;
  }

  /** A suite is chosen by a test within it, too. */
  choose() {
    this.isChosen = true;
    if (!this.parent?.isSuite) return;
    this.parent.runsOnlyChosen = true;
    this.parent.choose();
  }

  add(Kind, name, options, body) {
    const child = new Kind(this, name, options, body);
    this.children.push(child);
    this.#waiting.push(AsyncResource.bind(() => child.run()));
    child.declare?.();
    this.startChildren();
    return child.outcome.promise;
  }

  addHook(kind, body, { signal, timeout = Infinity } = {}) {
    validateFunction(body, 'fn');
    this.hooks[kind].push((context) => within({ signal, timeout }, () => complete(body, context)));
  }

  startChildren() {
    while (this.mayStartChildren && this.#running < this.concurrency && this.#waiting.length > 0) {
      this.#running++;
      this.#waiting
        .shift()()
        .then(() => {
          this.#running--;
          this.startChildren();
        });
    }
  }

  async run() {
    if (this.isPassedOver) {
      this.isLeftOut = this.isDone = true;
      this.parent.childFinished?.();
      return this.outcome.resolve();
    }
    const start = performance.now();
    if (!this.skip) await active.run(this, () => this.#runWithHooks());
    this.finish(performance.now() - start);
  }

  finish(duration) {
    Object.assign(this, { duration, isDone: true });
    this.controller.abort();
    report.finished(this);
    this.parent.childFinished?.();
    this.outcome.resolve();
  }

  async runHooks(hooks, context) {
    for (const hook of hooks) await hook(context);
  }

  /** The `before` hooks run once, ahead of the first child. */
  prepare() {
    return (this.#prepared ??= this.runHooks(this.hooks.before, this.context));
  }

  async runBody() {
    this.mayStartChildren = true;
    await complete(this.body, this.context);
  }

  async #runWithHooks() {
    const inherited = (kind) =>
      this.isSuite ? [] : this.#ancestors().flatMap((a) => a.hooks[kind]);
    await this.#attempt(async () => {
      for (const ancestor of this.#ancestors()) await ancestor.prepare();
      await this.runHooks(inherited('beforeEach'), this.context);
      await within(this, async () => {
        await this.runBody();
        for (const child of this.children) await child.outcome.promise;
      });
      this.checkPlan?.();
    });
    await this.#attempt(() => this.runHooks(inherited('afterEach').reverse(), this.context));
    await this.#attempt(() => this.runHooks(this.hooks.after, this.context));
    this.mocks?.reset();
  }

  async #attempt(step) {
    try {
      await step();
    } catch (error) {
      this.errors.push(error);
    }
  }

  #ancestors() {
    return this.parent === undefined ? [] : [...this.parent.#ancestors(), this.parent];
  }
}

/** Its body runs at once, to declare what is in it. */
class Suite extends Test {
  get isSuite() {
    return true;
  }

  declare() {
    if (this.skip) return;
    const body = async () => this.body.call(this.context, this.context);
    this.declared = active.run(this, body).catch((error) => this.errors.push(error));
  }

  async runBody() {
    await this.declared;
    this.mayStartChildren = true;
    this.startChildren();
  }
}

/** The file itself. It starts once the file has declared its tests, and ends with the program. */
function createRoot() {
  const file = new Suite(undefined, '<root>', {}, undefined);
  setImmediate(() => file.runBody());
  const runAfterHooks = () => {
    if (!file.children.every((child) => child.isDone)) return;
    file.runHooks(file.hooks.after.splice(0), file.context).catch((e) => file.errors.push(e));
  };
  // The hooks often close a server that would keep 'beforeExit' from coming.
  file.childFinished = () => setImmediate(runAfterHooks);
  process.once('beforeExit', runAfterHooks);
  process.once('exit', () => {
    if (!report.summarize(file)) process.exitCode ||= 1;
  });
  return file;
}

let root;

function currentParent() {
  const parent = active.getStore();
  return parent === undefined || parent.isDone ? (root ??= createRoot()) : parent;
}

/** Each of a test's name, options and body may be left out. */
function argumentsOf(args) {
  const body = args.find((arg) => typeof arg === 'function');
  const options = args.find((arg) => typeof arg === 'object' && arg !== null) ?? {};
  const name = typeof args[0] === 'string' ? args[0] : body?.name || '<anonymous>';
  return { name, options, body: body ?? (() => {}) };
}

Object.assign(exports, { Suite, Test, argumentsOf, currentParent });
