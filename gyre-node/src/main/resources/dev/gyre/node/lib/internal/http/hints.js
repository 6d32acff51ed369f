'use strict';

const { invalidArgValue } = require('internal/errors');

const LINK = /^<[^>\r\n]*>(?:\s*;\s*[^;"\s=]+(?:=(?:"[^"]*"|[^;"\s]*))?)*$/;

function checked(hint) {
  if (typeof hint === 'string' && LINK.test(hint)) return hint;
  const reason = 'must be an array or string of format "</styles.css>; rel=preload; as=style"';
  throw invalidArgValue('hints', hint, reason);
}

/** The Link header of a response with early hints. */
exports.linksOf = (link) => [link ?? []].flat().map(checked).join(', ');
