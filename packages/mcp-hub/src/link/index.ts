export { sendCall } from './call.js';
export { createSignIn } from './oauth.js';
export { openLink } from './open.js';
