// How net and dns time their work, at no cost until an observer has been loaded.
'use strict';

/** `begin(type, name)` returns the function that ends the span, given its detail. */
exports.begin = undefined;
