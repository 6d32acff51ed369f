// util.parseArgs.
'use strict';

const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { validateBoolean, validateObject, validateString } = require('internal/validate');

const refuse = (kind, message) => codedError(TypeError, `ERR_PARSE_ARGS_${kind}`, message);
const looksLikeOption = (word) => word.length > 1 && word.startsWith('-');

function checkOption(name, option) {
  validateObject(option, `options.${name}`);
  const { type, short, multiple = false, default: preset } = option;
  if (type !== 'string' && type !== 'boolean') {
    throw invalidArgType(`options.${name}.type`, "('string|boolean')", type);
  }
  if (short !== undefined) {
    validateString(short, `options.${name}.short`);
    if (short.length !== 1)
      throw invalidArgValue(`options.${name}.short`, short, 'must be a single character');
  }
  validateBoolean(multiple, `options.${name}.multiple`);
  if (preset === undefined) return;
  if (multiple && !Array.isArray(preset)) {
    throw invalidArgType(`options.${name}.default`, 'an instance of Array', preset);
  }
  (multiple ? preset : [preset]).forEach((value, i) => {
    const label = `options.${name}.default${multiple ? `[${i}]` : ''}`;
    if (typeof value !== type) throw invalidArgType(label, `of type ${type}`, value);
  });
}

function tokenize(args, options) {
  const tokens = [];
  const takesValue = (name) => options.get(name)?.type === 'string';
  const longName = (letter) =>
    [...options].find(([, { short }]) => short === letter)?.[0] ?? letter;
  let hasEnded = false;
  for (let next = 0; next < args.length;) {
    const index = next;
    const word = args[next++];
    const addOption = (name, rawName, inline) => {
      const value = inline ?? (takesValue(name) && next < args.length ? args[next++] : undefined);
      const inlineValue = value === undefined ? undefined : inline !== undefined;
      tokens.push({ kind: 'option', name, rawName, index, value, inlineValue });
    };
    if (hasEnded || !looksLikeOption(word)) {
      tokens.push({ kind: 'positional', index, value: word });
    } else if (word === '--') {
      hasEnded = true;
      tokens.push({ kind: 'option-terminator', index });
    } else if (word.startsWith('--')) {
      const [, name, inline] = /^--(.[^=]*)(?:=(.*))?$/s.exec(word);
      addOption(name, `--${name}`, inline);
    } else {
      for (let at = 1; at < word.length; at++) {
        const name = longName(word[at]);
        addOption(name, `-${word[at]}`, (takesValue(name) && word.slice(at + 1)) || undefined);
        if (takesValue(name)) break;
      }
    }
  }
  return tokens;
}

function checkUsage({ name, rawName, value, inlineValue }, option, allowPositionals) {
  if (option === undefined) {
    const hint = `. To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- ${JSON.stringify(rawName)}`;
    throw refuse('UNKNOWN_OPTION', `Unknown option '${rawName}'${allowPositionals ? hint : ''}`);
  }
  const names = `${option.short ? `-${option.short}, ` : ''}--${name}`;
  if (option.type === 'string' && value === undefined) {
    throw refuse('INVALID_OPTION_VALUE', `Option '${names} <value>' argument missing`);
  }
  if (option.type === 'boolean' && value !== undefined) {
    throw refuse('INVALID_OPTION_VALUE', `Option '${names}' does not take an argument`);
  }
  if (inlineValue === false && looksLikeOption(value)) {
    const example = `'--${name}=-XYZ'${rawName.startsWith('--') ? '' : ` or '${rawName}-XYZ'`}`;
    const message = `Option '${rawName}' argument is ambiguous.\nDid you forget to specify the option argument for '${rawName}'?\nTo specify an option argument starting with a dash use ${example}.`;
    throw refuse('INVALID_OPTION_VALUE', message);
  }
}

function programArguments() {
  const hasNoScript = process.execArgv.some((word) => /^(-e|-p|--eval|--print)(=|$)/.test(word));
  return process.argv.slice(hasNoScript ? 1 : 2);
}

exports.parseArgs = function parseArgs(config = {}) {
  const { args = programArguments(), strict = true, options: given = {} } = config;
  const { allowPositionals = !strict, allowNegative = false, tokens: wantsTokens = false } = config;
  if (!Array.isArray(args)) throw invalidArgType('args', 'an instance of Array', args);
  const flags = { strict, allowPositionals, allowNegative, tokens: wantsTokens };
  for (const [name, flag] of Object.entries(flags)) validateBoolean(flag, name);
  validateObject(given, 'options');
  const options = new Map(Object.entries(given));
  options.forEach((option, name) => checkOption(name, option));

  const tokens = tokenize(args, options);
  const values = { __proto__: null };
  const positionals = [];
  for (const token of tokens) {
    if (token.kind === 'positional') {
      if (!allowPositionals) {
        const message = `Unexpected argument '${token.value}'. This command does not take positional arguments`;
        throw refuse('UNEXPECTED_POSITIONAL', message);
      }
      positionals.push(token.value);
    } else if (token.kind === 'option') {
      const isNegated = allowNegative && token.name.startsWith('no-') && token.value === undefined;
      if (isNegated) token.name = token.name.slice('no-'.length);
      const option = options.get(token.name);
      if (strict)
        checkUsage(
          token,
          isNegated && option?.type !== 'boolean' ? undefined : option,
          allowPositionals,
        );
      const value = token.value ?? !isNegated;
      if (option?.multiple) (values[token.name] ??= []).push(value);
      else if (token.name !== '__proto__') values[token.name] = value;
    }
  }
  for (const [name, option] of options) {
    if (option.default !== undefined) values[name] ??= option.default;
  }
  return wantsTokens ? { values, positionals, tokens } : { values, positionals };
};
