// The JDK does not hand a session's secrets out, so a program holds a token in their place. It
// resumes the session in this thread, and is as a session that has expired anywhere else.
'use strict';

const { Buffer } = require('buffer');

const MOST_KEPT = 512;

/** By token, the oldest first. */
const kept = new Map();

exports.keep = function keep(resumption) {
  const token = require('crypto').randomUUID();
  kept.set(token, resumption);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
  return token;
};

exports.find = (session) => (session ? kept.get(Buffer.from(session).toString()) : undefined);
