// Typed values from many documents. One answer is invalid, and is asked for again.
// Offline, it prints: Total: 162.5
import { textOf } from '@x/agent-base';
import { Focus } from '@x/focus';
import { z } from 'zod';
import { exampleModel } from './model.js';

const invoice = z.object({ vendor: z.string(), total: z.number().positive() });
const documents = ['Acme asks for 120 dollars.', 'Pay Globex 42.50 by Friday.'];

const model = exampleModel(({ messages }) => {
  if (textOf(messages[0]?.content ?? []).includes('Acme')) return '{"vendor":"Acme","total":120}';
  return messages.length === 1 ? '{"vendor":"Globex","total":"42.50"}' : '{"vendor":"Globex","total":42.5}';
});
const focus = new Focus(model, 'Extract the invoice.');

let total = 0;
for await (const { index, result, error } of focus.askMany(documents, invoice, { requestsPerMinute: 600 })) {
  console.log(index, result ?? error.message);
  total += result?.total ?? 0;
}
console.log('Total:', total);
