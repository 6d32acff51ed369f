// Tests and suites, and the order in which they and their hooks run.
'use strict';

const { AsyncLocalStorage, AsyncResource } = require('async_hooks');
const { setTimeout, clearTimeout } = require('timers');
const { validateFunction } = require('internal/validate');
const { SuiteContext, TestContext } = require('internal/test/context');
const { testFailure } = require('internal/test/events');
const settings = require('internal/test/settings');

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
    const expire = () =>
      reject(testFailure(`test timed out after ${timeout}ms`, 'testTimeoutFailure'));
    const timer = timeout === Infinity ? undefined : setTimeout(expire, timeout);
    const abort = () => reject(testFailure(signal.reason, 'testAborted'));
    if (signal?.aborted) return abort();
    signal?.addEventListener('abort', abort);
    return step()
      .then(resolve, reject)
      .finally(() => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', abort);
      });
  });
}

function checkLimits({ timeout, concurrency, signal }) {
  const { validateInteger, validateNumber } = require('internal/validate');
  if (signal !== undefined) require('internal/abort').requireSignal(signal, 'options.signal');
  if (timeout != null && timeout !== Infinity) {
    validateNumber(timeout, 'options.timeout');
    validateInteger(Math.ceil(timeout), 'options.timeout', 0, 2 ** 31 - 1);
  }
  if (concurrency != null && typeof concurrency !== 'boolean') {
    validateInteger(concurrency, 'options.concurrency', 1, 2 ** 32 - 1);
  }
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
  #interruption = Promise.withResolvers();

  constructor(parent, name, options, body, location) {
    Object.assign(this, {
      parent,
      name,
      body,
      location,
      skip: options.skip === '' || options.skip,
    });
    this.todo = options.todo === '' || options.todo || (parent?.isSuite ? parent.todo : undefined);
    this.entryFile = parent?.entryFile ?? process.argv[1];
    if (options.expectFailure) throw require('internal/errors').unsupported('expectFailure');
    this.signal = options.signal;
    // Under --test, as in Node, a forgotten `only` must not silently drop the other tests.
    if (options.only && (settings.only || !settings.isChild)) this.choose();
    checkLimits(options);
    this.timeout = options.timeout ?? parent?.timeout ?? Infinity;
    const concurrency = options.concurrency ?? parent?.concurrency ?? 1;
    this.concurrency = concurrency === true ? Infinity : concurrency || 1;
    this.context =
      this.isSuite && parent ? new SuiteContext(this) : new TestContext(this, options.plan);
    this.outcome = Promise.withResolvers();
  }

  get isSuite() {
    return false;
  }

  get hasFailed() {
    return this.errors.length > 0 || this.children.some((child) => child.hasFailed && !child.todo);
  }

  /** Whether `only` or a pattern has chosen others in its place. */
  get isPassedOver() {
    const { namePatterns, skipPatterns } = settings;
    if (this.parent.runsOnlyChosen && !this.isChosen) return true;
    if (skipPatterns && this.#matches(skipPatterns)) return true;
    return (
      namePatterns !== undefined &&
      !this.#holds(namePatterns) &&
      !this.#ancestors()
        .slice(1)
        .some((outer) => outer.#matches(namePatterns))
    );
  }

  /** Ends it now, whatever its body still waits for. */
  interrupt(failure) {
    this.#interruption.resolve(failure);
  }

  /** A suite is chosen by a test within it, too. */
  choose() {
    this.isChosen = true;
    if (!this.parent?.isSuite) return;
    this.parent.runsOnlyChosen = true;
    this.parent.choose();
  }

  add(Kind, name, options, body, location) {
    const child = new Kind(this, name, options, body, location);
    this.children.push(child);
    this.#waiting.push(AsyncResource.bind(() => child.run()));
    child.declare?.();
    this.startChildren();
    return child.outcome.promise;
  }

  addHook(kind, body, { signal, timeout = Infinity } = {}) {
    validateFunction(body, 'fn');
    checkLimits({ signal, timeout });
    const hook = (context) => within({ signal, timeout }, () => complete(body, context));
    // A file and a test have begun already, so theirs runs at once.
    if (kind !== 'before' || (this.isSuite && this.parent)) return void this.hooks[kind].push(hook);
    this.#prepared = Promise.all([this.#prepared, hook(this.context)]);
    this.#prepared.catch((error) => {
      if (this.children.length === 0) this.errors.push(testFailure(error, 'hookFailed'));
    });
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
    // A suite may be chosen for a test that it has yet to declare.
    if (settings.namePatterns) await this.declared;
    this.isLeftOut = this.isPassedOver;
    const start = performance.now();
    if (!this.skip && !this.isLeftOut) await active.run(this, () => this.#runWithHooks());
    this.finish(Number((performance.now() - start).toFixed(6)));
  }

  finish(duration) {
    Object.assign(this, { duration, isDone: true });
    this.controller.abort();
    this.parent.childFinished?.(this);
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
    const around = this.isSuite ? [] : this.#ancestors();
    await this.attempt('hookFailed', async () => {
      for (const ancestor of this.#ancestors()) await ancestor.prepare();
      await this.runHooks(
        around.flatMap((outer) => outer.hooks.beforeEach),
        this.context,
      );
    });
    if (this.errors.length === 0) await this.attempt('testCodeFailure', () => this.#runToEnd());
    await this.attempt('hookFailed', () =>
      this.runHooks(
        around.toReversed().flatMap((outer) => outer.hooks.afterEach),
        this.context,
      ),
    );
    await this.attempt('hookFailed', () => this.runHooks(this.hooks.after, this.context));
    this.mocks?.reset();
  }

  async #runToEnd() {
    const whole = within(this, async () => {
      await this.runBody();
      for (const child of this.children) await child.outcome.promise;
      await this.checkPlan?.();
    });
    const failure = await Promise.race([whole, this.#interruption.promise]);
    if (failure) throw failure;
  }

  async attempt(failureType, step) {
    try {
      await step();
    } catch (error) {
      this.errors.push(error?.failureType ? error : testFailure(error, failureType));
    }
  }

  #matches(patterns) {
    const path = [...this.#ancestors().slice(1), this].map((test) => test.name).join(' ');
    return patterns.some((pattern) => this.name.search(pattern) >= 0 || path.search(pattern) >= 0);
  }

  #holds(patterns) {
    return this.#matches(patterns) || this.children.some((child) => child.#holds(patterns));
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
    this.declared = active
      .run(this, body)
      .catch((error) => this.errors.push(testFailure(error, 'testCodeFailure')));
  }

  async runBody() {
    await this.declared;
    this.mayStartChildren = true;
    this.startChildren();
  }
}

/** Each of a test's name, options and body may be left out. */
function argumentsOf(args, declarer) {
  const body = args.find((arg) => typeof arg === 'function');
  const options = args.find((arg) => typeof arg === 'object' && arg !== null) ?? {};
  const name = typeof args[0] === 'string' ? args[0] : body?.name || '<anonymous>';
  const [site] = require('internal/util/call-sites').sitesAbove(declarer, 1);
  const file = site?.getFileName();
  const location = file && {
    file: file.startsWith('file:') ? binding('modules').toPath(file) : file,
    line: site.getLineNumber(),
    column: site.getColumnNumber(),
  };
  return { name, options, body: body ?? (() => {}), location };
}

Object.assign(exports, { Suite, Test, active, argumentsOf });
