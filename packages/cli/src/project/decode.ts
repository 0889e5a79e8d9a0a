import { isUtf8 } from 'node:buffer';
import { AgentError } from '@x/agent-base';

/** Refuses what is not UTF-8, which would otherwise reach the model garbled. `what` names the source. */
export function decodeText(bytes: Buffer, what: string): string {
  if (isUtf8(bytes)) return new TextDecoder().decode(bytes);
  const fix = 'Convert it, for example with: iconv -f WINDOWS-1252 -t UTF-8';
  throw new AgentError('invalid_input', `${what} is not UTF-8 text. ${fix}`);
}
