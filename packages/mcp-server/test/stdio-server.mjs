import { McpServerBuilder } from '../dist/index.js';

const tool = (name, execute, rest) => ({ name, description: name, input: { type: 'object' }, execute, ...rest });

setInterval(() => {}, 1000);
await new McpServerBuilder()
  .withTools([
    tool('noisy', () => {
      process.stdout.write('half a line');
      console.log('a stray log');
      return 'clean';
    }),
    tool('send', () => 'sent', { needsApproval: true }),
    tool('wait', (_, { signal }) => {
      console.error('started');
      signal.addEventListener('abort', () => console.error('cancelled'));
      return new Promise(() => {});
    }),
  ])
  .startStdio();
