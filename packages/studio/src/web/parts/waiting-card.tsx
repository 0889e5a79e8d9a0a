import { isRecord, type Json } from '@x/agent-base';
import { tryParseJson } from '@x/agent-base/kit';
import { useRef, useState } from 'preact/hooks';
import { sessionLink } from '../../view/links.js';
import type { Waiting } from '../../view/shapes.js';
import { argumentFields } from '../../view/step.js';
import { dateTime, visible } from '../format.js';
import { useAction, useFocus } from '../hooks.js';
import { get, post } from '../source.js';
import { Fields, Fold } from './content.js';
import { Alert, submitted } from './controls.js';

interface Props {
  readonly waiting: Waiting;
  readonly showsSession?: boolean;
  /** Is told what happened, in a sentence. */
  onAnswered?(outcome: string): void;
}

export const ELSEWHERE =
  "Its agent is not loaded here, so the run goes on when one of that agent's runners takes it, or when you resume it.";

/** An approval to give, edit or deny, or a question to answer. */
export function WaitingCard({ waiting, showsSession, onAnswered }: Props) {
  const { session, id, kind, tool, value, script, scope, expiresAt } = waiting;
  const [mode, setMode] = useState<'edit' | 'deny'>();
  const [revealed, setRevealed] = useState<Json>();
  const { run, isBusy, error } = useAction();
  const card = useRef<HTMLElement>(null);
  const isApproval = kind === 'approval';

  async function send(route: string, body: object, outcome: string): Promise<void> {
    // The focus would be lost with the card. It goes to no button, so a second Enter approves nothing.
    const next = card.current?.nextElementSibling?.closest('.waiting') ?? card.current?.closest('main');
    await post(route, { session, id, ...body });
    (next as HTMLElement | undefined)?.focus({ preventScroll: true });
    onAnswered?.(waiting.resumesHere ? outcome : `${outcome} ${ELSEWHERE}`);
  }
  const approve = (decision: string) => () => run(() => send('decide', { decision }, `Approved ${tool}.`));

  function submit(event: SubmitEvent): void {
    const { text = '', reason, json } = submitted(event);
    run(async () => {
      if (mode === 'deny') return send('decide', { decision: 'deny', reason }, `Denied ${tool}.`);
      const parsed = tryParseJson(text);
      if (!isApproval && !json) return send('answer', { answer: text }, 'Answered.');
      if (parsed === undefined) throw new Error('That is not valid JSON. Check its quotes and commas.');
      if (!isApproval) return send('answer', { answer: parsed }, 'Answered.');
      if (!isRecord(parsed)) throw new Error('The arguments must be a JSON object.');
      return send('decide', { decision: 'allow-once', args: parsed, reason }, `Approved ${tool}, as edited.`);
    });
  }

  return (
    <article ref={card} class="card waiting" tabIndex={-1} aria-label={tool ?? kind} aria-busy={isBusy}>
      <header>
        <h2>
          {isApproval ? (
            <>
              Run <code>{tool}</code>?
            </>
          ) : (
            <>A question{kind !== 'question' && ` (${kind})`}</>
          )}
        </h2>
        <p class="dim">
          {showsSession && <a href={sessionLink(session)}>{waiting.title || session}</a>}
          {showsSession && waiting.owner && <span>{waiting.owner}</span>}
          {waiting.path && <span>asked by {waiting.path}</span>}
          {expiresAt && <span>expires {dateTime(expiresAt)}</span>}
        </p>
      </header>
      {waiting.repeats && (
        <p class="notice bad">
          The same call was begun before, and may have had its effect. Check before you approve it.
        </p>
      )}
      {mode !== 'edit' && (
        <Fields whole fields={argumentFields(revealed ?? value, isApproval ? 'Arguments' : 'Question')} />
      )}
      {isApproval && waiting.isMasked && revealed === undefined && (
        <p class="notice">
          Parts that look like secrets are masked, and would run as they really are.{' '}
          <button
            type="button"
            class="quiet"
            onClick={() => run(() => get<Json>('reveal', { session, id }).then(setRevealed))}
          >
            Show them
          </button>
        </p>
      )}
      {script && (
        <Fold
          open={showsSession}
          label={
            <>
              Called by <code>{script.tool}</code>
            </>
          }
        >
          <Fields fields={script.fields} />
        </Fold>
      )}
      <Alert error={error} />
      {isApproval && !mode ? (
        <div class="actions">
          <button type="button" class="primary" onClick={approve('allow-once')}>
            Approve
          </button>
          <button type="button" onClick={() => setMode('edit')}>
            Edit
          </button>
          <button type="button" class="danger" onClick={() => setMode('deny')}>
            Deny
          </button>
          {waiting.mayAllowAlways && (
            <button type="button" class="quiet" onClick={approve('allow-always')}>
              Always allow {scope ?? tool} in this session
            </button>
          )}
        </div>
      ) : (
        <form onSubmit={submit}>
          {mode === 'edit' && <Editor waiting={waiting} />}
          {mode ? <Reason key={mode} takesFocus={mode === 'deny'} /> : <Answer kind={kind} />}
          <div class="actions">
            <button type="submit" class={mode === 'deny' ? 'danger' : 'primary'}>
              {mode === 'deny' ? 'Deny' : mode ? 'Approve as edited' : 'Answer'}
            </button>
            {mode && (
              <button
                type="button"
                onClick={() => {
                  setMode(undefined);
                  card.current?.focus();
                }}
              >
                Back
              </button>
            )}
          </div>
        </form>
      )}
    </article>
  );
}

function Editor({ waiting: { value, resumesHere } }: { waiting: Waiting }) {
  return (
    <label>
      Arguments{!resumesHere && ". The tool's schema checks them when the run goes on"}
      <textarea
        ref={useFocus()}
        name="text"
        class="code"
        spellcheck={false}
        rows={6}
        defaultValue={visible(JSON.stringify(value, null, 2))}
      />
    </label>
  );
}

function Reason({ takesFocus }: { takesFocus: boolean }) {
  const focused = useFocus<HTMLInputElement>();
  return (
    <label>
      Reason, which the model is told
      <input ref={takesFocus ? focused : undefined} name="reason" autocomplete="off" />
    </label>
  );
}

function Answer({ kind }: { kind: string }) {
  const isForm = kind === 'elicitation';
  return (
    <>
      <label>
        Answer
        <textarea name="text" rows={2} required defaultValue={isForm ? '{ "action": "accept", "content": {} }' : ''} />
      </label>
      <label class="check">
        <input type="checkbox" name="json" defaultChecked={isForm} /> Send it as JSON
      </label>
    </>
  );
}
