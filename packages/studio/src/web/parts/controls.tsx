import { setQuery } from '../route.js';

const TONES: Readonly<Record<string, string>> = {
  completed: 'good',
  ok: 'good',
  'allow-once': 'good',
  'allow-always': 'good',
  running: 'live',
  paused: 'wait',
  waiting: 'wait',
  failed: 'bad',
  crashed: 'bad',
  stalled: 'bad',
  'out-of-steps': 'bad',
};

export function Status({ status, isProblem }: { status?: string; isProblem?: boolean }) {
  if (!status) return null;
  const tone = isProblem ? 'bad' : Object.hasOwn(TONES, status) ? TONES[status] : '';
  return <span class={`status ${tone}`}>{status}</span>;
}

export function Alert({ error }: { error?: string }) {
  return error ? (
    <p class="notice bad" role="alert">
      {error}
    </p>
  ) : null;
}

interface ChoiceProps {
  readonly label: string;
  /** The field of the address's query that holds the choice. */
  readonly name: string;
  readonly value?: string;
  readonly choices: readonly (readonly [value: string, label: string])[];
}

/** Buttons of which one is pressed. */
export function Tabs({ label, name, value = '', choices }: ChoiceProps) {
  return (
    <fieldset class="tabs" aria-label={label}>
      {choices.map(([one, text]) => (
        <button type="button" key={one} aria-pressed={one === value} onClick={() => setQuery({ [name]: one })}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

export function Select({ label, name, value = '', choices }: ChoiceProps) {
  return (
    <select aria-label={label} value={value} onChange={(event) => setQuery({ [name]: event.currentTarget.value })}>
      {choices.map(([one, text]) => (
        <option key={one} value={one}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Search({ label, value = '' }: { label: string; value?: string }) {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={value}
      onInput={(event) => setQuery({ text: event.currentTarget.value })}
      onKeyDown={(event) => (event.key === 'Enter' || event.key === 'Escape') && event.currentTarget.blur()}
    />
  );
}

/** Moves the focus to the next or the previous element that matches. */
export function moveFocus(selector: string, by: 1 | -1): void {
  const all = [...document.querySelectorAll<HTMLElement>(selector)];
  const at = all.findIndex((element) => element.contains(document.activeElement));
  all[Math.max(0, at + by)]?.focus();
}

/** The texts of a form that is being sent. */
export function submitted(event: SubmitEvent): Record<string, string> {
  event.preventDefault();
  return Object.fromEntries(new FormData(event.currentTarget as HTMLFormElement)) as Record<string, string>;
}
