export { type MaskSecretsOptions, maskSecrets, type SecretMask } from './mask-secrets.js';
