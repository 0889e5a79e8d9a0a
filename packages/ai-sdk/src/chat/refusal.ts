import { AgentError } from '@x/agent-base';

const CODE = 'chat_request';

/** A request that is turned down. Unlike any other error's, its message is written for the browser. */
export function refusal(status: number, message: string): AgentError {
  return new AgentError(CODE, message, { status });
}

export function isRefusal(thrown: unknown): thrown is AgentError {
  return thrown instanceof AgentError && thrown.code === CODE;
}

/** All that the browser learns of a failure. */
export function failureText(failure: unknown): string {
  const code = failure instanceof AgentError ? failure.code : 'unexpected';
  return `The assistant could not finish (${code}).`;
}
