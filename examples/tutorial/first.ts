// first.ts
import { createAgent } from '@x/agent-works';
import { model } from './model.js';
import { findOrder } from './orders.js';

const agent = createAgent({ model, tools: [findOrder] });
const result = await agent.run('Where is order A-1?');
console.log(result.text);
