import { AgentError, type Message, type Part } from '@x/agent-base';
import { conversationProblem } from '@x/agent-base/kit';
import { z } from 'zod';

/** A plain message. `nudge` marks one in the user's role that middleware or the kernel wrote. */
export type TranscriptMessage = Message & { readonly nudge?: true };

const text = z.object({ type: z.literal('text'), text: z.string().transform((said) => said.toWellFormed()) });
const media = {
  mediaType: z.string(),
  data: z.string().refine((data) => data && !/[^\w+/=]/.test(data), 'expected plain base64'),
};
const part = z.discriminatedUnion('type', [
  text,
  z.object({ type: z.literal('image'), ...media }),
  z.object({ type: z.literal('file'), ...media, name: z.string().optional() }),
]);

const replay = z.json().optional();
const call = { id: z.string(), name: z.string().min(1), arguments: z.string(), problem: z.string().optional() };
const replyPart = z.discriminatedUnion('type', [
  text.extend({ replay }),
  text.extend({ type: z.literal('reasoning'), replay }),
  z.object({ type: z.literal('tool-call'), ...call, replay }),
]);

function contentOf<One extends z.ZodType>(one: One): z.ZodType<z.output<One>[]> {
  return z.preprocess((given) => (typeof given === 'string' ? [{ type: 'text', text: given }] : given), z.array(one));
}

/** A tool may well have said nothing. Providers refuse that, so it is recorded as a run would record it. */
function orNoOutput(content: Part[]): Part[] {
  const said = content.filter((one) => one.type !== 'text' || one.text.trim() !== '');
  return said.length > 0 ? said : [{ type: 'text', text: '(no output)' }];
}

/** Other libraries keep calls beside the content, and ignoring them would lose part of the conversation. */
const foreign = z.undefined("put calls in `content`, as parts of the type 'tool-call'").optional();

const message = z.discriminatedUnion(
  'role',
  [
    z.object({ role: z.literal('user'), content: contentOf(part), nudge: z.literal(true).optional() }),
    z.object({
      role: z.literal('assistant'),
      tool_calls: foreign,
      toolCalls: foreign,
      content: contentOf(replyPart),
      model: z.string().optional(),
    }),
    z.object({
      role: z.literal('tool'),
      callId: z.string(),
      name: z.string().default(''),
      content: contentOf(part).transform(orNoOutput),
      isError: z.boolean().optional(),
    }),
  ],
  "expected a message with the role 'user', 'assistant' or 'tool'; a system prompt is the agent's `instructions`",
);

/** Gives a copy of a conversation that a provider would accept, or says what is wrong with it. */
export function checkMessages(given: unknown): TranscriptMessage[] {
  const { data, error } = z.array(message).safeParse(given);
  const [issue] = error?.issues ?? [];
  const problem = issue
    ? `${z.core.toDotPath(['messages', ...issue.path])}: ${issue.message}`
    : conversationProblem(data ?? []);
  if (data && !problem) return data;
  throw new AgentError('invalid_input', `Nothing was imported: ${problem}.`);
}
