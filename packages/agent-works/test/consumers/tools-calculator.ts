import assert from 'node:assert/strict';
import { calculatorTools } from '@x/tools-calculator';
import { call } from './call.js';

assert.match(await call({ tools: calculatorTools() }, 'calculator', { expression: '2^64' }), /18446744073709551616/);
