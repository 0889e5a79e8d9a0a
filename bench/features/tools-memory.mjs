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
await timeTool('`P`', (scale) => {
  const store = new KeyValueStore();
  const args = { command: 'P note', value: 'Some text '.repeat(1000 * scale) };
  const direct = () => store.put('note', JSON.parse(JSON.stringify(args)).value);
  return { tools: memoryTools({ store }), name: 'memory', args, direct, expect: 'stored', size: `${10 * scale} kB` };
});
timeImport('tools-memory');
