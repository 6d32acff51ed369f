'use strict';

module.exports = () => () => '';
