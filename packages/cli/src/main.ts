import { createAgent, messageOf } from '@x/agent-base';
import { defaultModel, resolveModel } from '@x/agent-base/providers';
import { Command } from 'commander';
import { CliEventPrinter, neutralise } from './printer.js';
import { tourAgent } from './tour.js';

const NO_MODEL =
  'No model is named (--model) and no API key is set, so this is an offline tour: a scripted model drives real tools.';

/** Runs the `agent-works` command, and gives its exit code. */
export async function main(args: string[]): Promise<number> {
  const command = new Command('agent-works')
    .argument('[message...]')
    .option('--model <preset/id>', 'such as anthropic/claude-sonnet-5-5; default: by the API key in the environment')
    .option('--base-url <url>', 'the address of the model server')
    .parse(args, { from: 'user' });
  const { model: named, baseUrl: baseURL } = command.opts<{ model?: string; baseUrl?: string }>();
  const message = command.args.join(' ');
  const { stdout, stderr } = process;
  try {
    if (baseURL && !named) throw new Error('--base-url needs --model, such as --model compatible/NAME.');
    const name = named ?? defaultModel();
    if (name && !message) throw new Error('Give a message, such as: agent-works "Hello"');
    if (!name) stderr.write(`${NO_MODEL}\n`);
    const input = message || 'Show me around.';
    const agent = name ? createAgent({ model: resolveModel(name, { baseURL }) }) : tourAgent(input);
    // A pipe cannot take back a discarded attempt, so it gets the answer whole.
    const { text } = await agent.run(input, { onEvent: stdout.isTTY ? new CliEventPrinter(stdout).print : undefined });
    if (!stdout.isTTY) stdout.write(`${text}\n`);
    return 0;
  } catch (error) {
    stderr.write(`${neutralise(messageOf(error))}\n`);
    return 1;
  }
}
