// Times the memory tool through an agent against its store called directly, with JSON in and out.
import { KeyValueStore, memoryTools } from '../../packages/tools-memory/dist/index.js';
import { printHeader, timeImport, timeTool } from '../lib/tool-timing.mjs';

printHeader();
await timeTool('`G`', (scale) => {
  const store = new KeyValueStore();
  store.put('note', 'Some text '.repeat(1000 * scale));
  const direct = () => JSON.stringify(store.get('note'));
  const args = { command: 'G note' };
  return { tools: memoryTools({ store }), name: 'memory', args, direct, expect: 'Some text', size: `${10 * scale} kB` };
});
// No agent can avoid parsing the call's arguments once, so the second baseline does too.
for (const parses of [false, true]) {
  await timeTool(`\`P\`${parses ? ', baseline parses' : ''}`, (scale) => {
    const store = new KeyValueStore();
    const value = 'Some text '.repeat(1000 * scale);
    const args = JSON.stringify({ command: 'P note', value });
    const direct = () => store.put('note', parses ? JSON.parse(args).value : value);
    return { tools: memoryTools({ store }), name: 'memory', args, direct, expect: 'stored', size: `${10 * scale} kB` };
  });
}
timeImport('tools-memory');
