import { textOf } from '@x/agent-base';
import { useContext } from 'preact/hooks';
import { sessionLink } from '../../view/links.js';
import type { Detail } from '../../view/shapes.js';
import { AbilitiesContext, useAction, useLoad } from '../hooks.js';
import { Alert, submitted } from '../parts/controls.js';
import { Dialog } from '../parts/dialog.js';
import { post, source } from '../source.js';
import type { Numbered } from './rows.js';

/** Copies the session up to a step, and goes on from there with another message, instructions or model. */
export function ForkDialog({
  session,
  row,
  detail,
  onClose,
}: {
  session: string;
  row: Numbered;
  detail: Detail;
  onClose(): void;
}) {
  const { agent, canChooseModel } = useContext(AbilitiesContext);
  const { run, error } = useAction();
  const sent = useLoad(async () => (detail.hasRequest ? source.request(session, row.key, 1) : null), []).data;
  const original = sent?.request.instructions ?? '';
  const isInput = row.kind === 'input';
  const said = (isInput && detail.fields[0]?.value) || '';

  function submit(event: SubmitEvent): void {
    const { text = '', model = '', instructions = '' } = submitted(event);
    const lines = (value: string): string => value.replace(/\r\n?/g, '\n');
    const trial = {
      text: text.trim() ? text : undefined,
      model: model.trim() || undefined,
      instructions: lines(instructions) === lines(original) ? undefined : instructions,
    };
    run(async () =>
      location.assign(sessionLink((await post('fork', { session, before: detail.forkAt, ...trial })).session)),
    );
  }

  return (
    <Dialog title={`Fork at step ${row.number}`} onClose={onClose}>
      <form onSubmit={submit}>
        <p class="dim">
          A copy of the steps before this one goes on with {agent}. It asks before any call with an effect.
        </p>
        <label>
          {isInput ? 'Message, in place of this one' : 'A message to add, if any'}
          <textarea
            name="text"
            rows={2}
            required={isInput}
            defaultValue={typeof said === 'string' ? said : textOf(said)}
          />
        </label>
        {canChooseModel && (
          <label>
            Model
            <input name="model" placeholder={`preset/id. Default: that of ${agent}`} spellcheck={false} />
          </label>
        )}
        <label>
          Instructions. Unless you change them, those of {agent} apply
          <textarea key={original} name="instructions" rows={6} defaultValue={original} />
        </label>
        <Alert error={error} />
        <div class="actions">
          <button type="submit" class="primary">
            Fork and run
          </button>
        </div>
      </form>
    </Dialog>
  );
}
