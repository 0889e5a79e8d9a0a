import assert from 'node:assert/strict';
import { bashTools } from '@x/tools-bash';
import { call } from './call.js';

assert.match(
  await call({ tools: bashTools({ deny: ['rm'] }) }, 'execute_command', { command: 'expr 6000 + 42' }),
  /6042/,
);
