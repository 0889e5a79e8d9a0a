import { callsOf, headOf, textOf } from '@x/agent-base';
import { diffLines } from 'diff';
import { useState } from 'preact/hooks';
import type { SentRequest } from '../../view/sent-request.js';
import { count, plural } from '../format.js';
import { useAction, useLoad } from '../hooks.js';
import { Fold, Parts, Text } from '../parts/content.js';
import { Alert } from '../parts/controls.js';
import { download, source } from '../source.js';
import type { Numbered } from './rows.js';
import { StepLink } from './step-link.js';

type Message = SentRequest['request']['messages'][number];

const PAGE = 40;

/** What the model was sent at a step, and how that differs from the step before. */
export function RequestView({
  session,
  row,
  byKey,
}: {
  session: string;
  row: Numbered;
  byKey: ReadonlyMap<string, Numbered>;
}) {
  const [limit, setLimit] = useState(PAGE);
  const { data, error } = useLoad(() => source.request(session, row.key, limit), [limit]);
  const saving = useAction();
  if (data === undefined) return <Alert error={error} />;
  if (data === null)
    return (
      <p class="notice">
        The log keeps only the usage of this request. It is a side request, such as a summary, or its agent's log is
        gone.
      </p>
    );

  const { request, earlier, added } = data;
  const save = async () =>
    download(`request-${row.number}.json`, (await source.request(session, row.key, Number.MAX_SAFE_INTEGER))?.request);
  const more = (label: string) => (
    <button type="button" class="quiet" onClick={() => setLimit(limit * 5)}>
      {label}
    </button>
  );
  return (
    <div class="request">
      {request.unknown.map(({ detail }) => (
        <p key={detail} class="notice">
          Not known: {detail}
        </p>
      ))}
      <Difference sent={data} previous={byKey.get(data.previous?.key ?? '')} />
      {data.moreEdits > 0 && more(`Show more hidden and rewritten messages (${count(data.moreEdits)})`)}
      <h3>As sent to {request.model}</h3>
      {request.changedByMiddleware.length > 0 && (
        <p class="dim">Middleware changed its {request.changedByMiddleware.join(' and ')}.</p>
      )}
      <Fold label={<Line name="Instructions" text={request.instructions || 'none'} />}>
        <Text text={request.instructions} />
      </Fold>
      <Fold
        label={
          <Line name={plural(request.tools.length, 'tool')} text={request.tools.map(({ name }) => name).join(', ')} />
        }
      >
        {request.tools.map(({ name, description = '', parameters }) => (
          <Fold key={name} label={<Line name={name} text={description} />}>
            <Text text={`${description}\n\n${JSON.stringify(parameters, null, 2) ?? 'Its schema is not known.'}`} />
          </Fold>
        ))}
      </Fold>
      <Fold label={<Line name="Settings" text={JSON.stringify(request.settings)} />}>
        <Text text={JSON.stringify(request.settings, null, 2)} />
      </Fold>
      <h3>{plural(earlier + request.messages.length, 'message')}</h3>
      {earlier > 0 && more(`Show earlier messages (${count(earlier)})`)}
      {request.messages.map((message, index) => (
        <MessageFold
          key={earlier + index}
          message={message}
          tag={data.previous && added.includes(earlier + index) ? 'new' : undefined}
          open={index === request.messages.length - 1}
        />
      ))}
      <Alert error={error ?? saving.error} />
      <div class="actions">
        <button type="button" onClick={() => saving.run(save)}>
          Download as JSON
        </button>
      </div>
    </div>
  );
}

function Difference({ sent, previous }: { sent: SentRequest; previous?: Numbered }) {
  const { request, changes, hidden, rewritten, cacheBreak } = sent;
  if (!sent.previous) return <p class="dim">This is the agent's first request.</p>;
  return (
    <section class="difference">
      <h3>Since {previous ? <StepLink row={previous} isBare /> : 'the request before'}</h3>
      {cacheBreak ? (
        <p class="notice">
          <strong>The cache broke.</strong> {cacheBreak.detail}
        </p>
      ) : (
        request.unknown.length === 0 && (
          <p class="notice good">It begins as the request before did, so a cache can serve that part.</p>
        )
      )}
      <ul>
        {changes
          .filter(({ detail }) => detail !== cacheBreak?.detail)
          .map(({ detail }) => (
            <li key={detail}>{detail}</li>
          ))}
      </ul>
      {sent.previous.instructions !== request.instructions && (
        <Fold open label="The change in the instructions">
          <LineDiff before={sent.previous.instructions} after={request.instructions} />
        </Fold>
      )}
      {hidden.map(({ message, reason }, index) => (
        <MessageFold key={index} message={message} tag={`hidden by ${reason}`} />
      ))}
      {rewritten.map(({ before, after, reason }, index) => (
        <Fold
          key={index}
          label={<Line name={nameOf(before)} tag={`rewritten by ${reason}`} text={textOf(after.content)} />}
        >
          <LineDiff before={textOf(before.content)} after={textOf(after.content)} />
        </Fold>
      ))}
    </section>
  );
}

function LineDiff({ before, after }: { before: string; after: string }) {
  const changes = diffLines(before, after, { timeout: 200 }) ?? [
    { removed: true, value: before },
    { added: true, value: after },
  ];
  return (
    <pre>
      {changes.map(({ added, removed, value }) => (added ? <ins>{value}</ins> : removed ? <del>{value}</del> : value))}
    </pre>
  );
}

const nameOf = (message: Message): string => (message.role === 'tool' ? `result of ${message.name}` : message.role);

function MessageFold({ message, tag, open }: { message: Message; tag?: string; open?: boolean }) {
  const calls = message.role === 'assistant' ? callsOf(message.content).map(({ name }) => `→ ${name}`) : [];
  return (
    <Fold
      open={open}
      label={<Line name={nameOf(message)} tag={tag} text={[textOf(message.content), ...calls].join(' ')} />}
    >
      <Parts content={message.content} />
    </Fold>
  );
}

function Line({ name, tag, text }: { name: string; tag?: string; text: string }) {
  return (
    <>
      <strong>{name}</strong> {tag && <span class={tag === 'new' ? 'status good' : 'status wait'}>{tag}</span>}{' '}
      <span class="dim">{headOf(text, 200)}</span>
    </>
  );
}
