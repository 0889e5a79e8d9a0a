import { type LlmProvider, type ModelRequest, textOf } from '@x/agent-base';
import { type ScriptedReply, scriptedModel } from '@x/agent-base/testing';

export const TOUR_TASK = 'Bring report.md up to date with the orders.';

export const TOUR_FILES: Readonly<Record<string, string>> = {
  'orders.csv': 'item,count,price\nkettle,3,24.90\nteapot,12,17.35\ncup,40,2.10\n',
  'report.md': '# Sales\n\nRevenue: unknown\n',
  '.agents/skills/sales-report/SKILL.md':
    '---\nname: sales-report\ndescription: How to write the sales report.\n---\nGive amounts in EUR.\n',
};

const CHILD_TASK = 'Read orders.csv and give the revenue as a sum of products.';

/** A script that keeps no state: each line is built from what the tools have returned so far. */
export function tourModel(): LlmProvider {
  return scriptedModel(
    (request) => {
      const isChild = request.messages.some(
        ({ role, content }) => role === 'user' && textOf(content).includes(CHILD_TASK),
      );
      return (isChild ? child : parent)(resultsIn(request));
    },
    { id: 'scripted/tour' },
  );
}

type Results = ReadonlyMap<string, { readonly text: string; readonly isError: boolean }>;

function resultsIn({ messages }: ModelRequest): Results {
  const results = messages.filter((message) => message.role === 'tool');
  return new Map(
    results.map(({ name, content, isError }) => [name, { text: textOf(content), isError: isError === true }]),
  );
}

const call = (name: string, args: object): ScriptedReply => ({ calls: [{ name, args }] });

function child(results: Results): ScriptedReply {
  const orders = results.get('read_file')?.text;
  if (orders === undefined) return call('read_file', { path: 'orders.csv' });
  return {
    text: [...orders.matchAll(/^\w+,(\d+),([\d.]+)$/gm)].map(([, count, price]) => `${count} * ${price}`).join(' + '),
  };
}

function parent(results: Results): ScriptedReply {
  const found = (tool: string, pattern: RegExp): string | undefined => pattern.exec(results.get(tool)?.text ?? '')?.[1];
  if (!results.has('load_skill')) return call('load_skill', { name: 'sales-report' });
  if (!results.has('spawn_agent'))
    return call('spawn_agent', { name: 'clerk', preset: 'researcher', task: CHILD_TASK });
  if (!results.has('wait_agent')) return call('wait_agent', {});
  const expression = found('wait_agent', /(\d+ \* [\d.*+ ]+\d)/);
  if (!results.has('calculator')) return call('calculator', { expression });
  const revenue = `${found('calculator', /"result":"?([\d.]+)/)} ${found('load_skill', /amounts in (\w+)/)}`;
  const edit = results.get('edit_file');
  if (!edit) return call('edit_file', { path: 'report.md', old_text: 'unknown', new_text: revenue });
  const lines = [
    `[scripted model] The revenue is **${revenue}**.\n`,
    '- A skill gave the currency, and a child agent read the orders.',
    `- The calculator worked out \`${expression}\`.`,
    `- The edit of \`report.md\` needed approval, and was ${edit.isError ? 'denied, so the file is as it was' : 'made'}.`,
  ];
  return { text: lines.join('\n') };
}
