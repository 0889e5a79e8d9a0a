/** Base64 in the one form that providers take, from also its wrapped and URL-safe forms. Nothing if it is not base64. */
export function plainBase64(data: unknown): string | undefined {
  if (typeof data !== 'string') return undefined;
  const digits = data.replace(/\s+/g, '').replaceAll('-', '+').replaceAll('_', '/').replace(/==?$/, '');
  if (digits === '' || digits.length % 4 === 1 || /[^A-Za-z0-9+/]/.test(digits)) return undefined;
  return digits.padEnd(Math.ceil(digits.length / 4) * 4, '=');
}
