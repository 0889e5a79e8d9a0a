import type { ModelRequest } from '../../model/provider.js';
import type { Capabilities } from '../table/model-info.js';
import type { Lesson } from './knowledge.js';

/** A request that a server refused. */
export interface Refusal {
  /** The provider's id. */
  readonly id: string;
  /** The server's message, with the error's code and parameter. */
  readonly words: string;
  /** The request as it was fitted to `accepts` and sent. */
  readonly sent: ModelRequest;
  readonly accepts: Capabilities;
  /** The paths of the optional fields that the wire added, and that the caller did not set. */
  readonly addedFields: readonly string[];
}

/** Finds a lesson in a refusal. It must change the request, so that no request is sent twice. */
export type Rule = (refusal: Refusal) => Lesson | undefined;

/** How servers say that they do not take something at all, as against a wrong value of it. */
export const UNSUPPORTED =
  /unsupported|not (\w+ )?(support|permitted|allowed|available|enabled|accept)|n['’]t support|no longer support|only support|unavailable|unknown|unrecognized|unexpected|deprecated|extra_forbidden/i;
