import { checkOptions } from '../../kit/checks.js';
import { catalogRow } from './catalog.js';
import type { Capabilities, ModelInfo } from './model-info.js';
import { QUIRKS, USUAL } from './quirks.js';

/** The catalogue's names for the presets that have another. */
const VENDORS = new Map([
  ['openai-chat', 'openai'],
  ['gemini', 'google'],
]);
const OPTIONAL = ['callIds', 'defaultOutputTokens', 'maxOutputTokens', 'maxToolDescription', 'schemaLimits'];

/**
 * The row for a provider's id, such as `anthropic/claude-sonnet-5-5`, with `overrides` laid over it.
 * A price is given only at the model's vendor, since it says nothing about a namesake on another server.
 */
export function modelInfo(id: string, overrides: Partial<Capabilities> = {}): ModelInfo {
  checkOptions('capabilities', overrides, [...Object.keys(USUAL), ...OPTIONAL]);
  const name = id.toLowerCase();
  // An AI SDK model is named like `ai-sdk.openai.responses/gpt-4o`.
  const [, preset = '', model = ''] = /^(?:ai-sdk\.)?([^./]+)[^/]*\/(.+)$/.exec(name) ?? [];
  const quirks = QUIRKS.filter(([pattern]) => pattern.test(name)).map(([, row]) => row);
  const given = Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== undefined));
  return Object.assign({}, USUAL, ...quirks, catalogRow(VENDORS.get(preset) ?? preset, model), given);
}
