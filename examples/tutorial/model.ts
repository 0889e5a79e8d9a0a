// model.ts
import { textOf } from '@x/agent-works';
import { resolveModel } from '@x/agent-works/providers';
import { scriptedModel } from '@x/agent-works/testing';

const call = (name: string, args: object) => ({ calls: [{ name, args }] });

const offline = scriptedModel(({ instructions, messages, tools }) => {
  const last = messages.at(-1);
  const text = textOf(last?.content ?? []);
  const answer = (reply: string) =>
    tools?.some(({ name }) => name === 'final_answer') ? call('final_answer', { reply, needsHuman: false }) : reply;

  if (last?.role === 'tool') return answer(text);
  const order = /A-\d+/.exec(text)?.[0];
  if (order) return call(/refund/i.test(text) ? 'refund' : 'find_order', { order });
  if (text.startsWith('I live')) return call('remember', { topic: 'home', fact: text });
  const fact = /I live [^"]*/.exec(instructions ?? '')?.[0];
  return answer(fact ? `You told me: ${fact}` : 'I do not know.');
});

export const model = process.env.MODEL ? resolveModel(process.env.MODEL) : offline;
