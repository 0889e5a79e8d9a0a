import { type LlmProvider, type ModelRequest, sleep, textOf } from '@x/agent-base';
import { type ScriptedReply, scriptedModel } from '@x/agent-base/testing';

const WORD_MS = 60;

function script({ messages }: ModelRequest): ScriptedReply {
  const last = messages.at(-1);
  const said = textOf(last?.content ?? []);
  if (last?.role === 'tool' && last.isError) return { text: 'I have not refunded anything. What else can I do?' };
  if (last?.role === 'tool' && last.name === 'refund_order') {
    const { refunded } = JSON.parse(said);
    return {
      text: refunded ? `Done: ${refunded} is on its way back to your card.` : 'That order was already refunded.',
    };
  }
  if (last?.role === 'tool') {
    const orders: Record<string, string>[] = JSON.parse(said);
    return { text: orders.map(({ id, item, status }) => `${item} (${id}) is ${status}.`).join(' ') };
  }
  const order = /\b[a-z]-\d+/i.exec(said)?.[0].toUpperCase();
  if (order && /refund/i.test(said))
    return { text: 'I can refund that once you confirm.', calls: [{ name: 'refund_order', args: { order } }] };
  if (/order/i.test(said)) return { calls: [{ name: 'list_orders' }] };
  return {
    text: 'I am a script that stands in for a model. Ask for your orders, or for a refund of one by its number.',
  };
}

/** A script that answers word by word, at about the pace of a real model. */
export const offlineModel: LlmProvider = {
  id: 'scripted/support',
  async generate(request, { signal, onDelta } = {}) {
    const reply = await scriptedModel(script).generate(request);
    for (const text of textOf(reply.content).match(/\S+\s*/g) ?? []) {
      await sleep(WORD_MS, signal);
      onDelta?.({ type: 'text-delta', text });
    }
    return reply;
  },
};
