/** Base64 in the one form that providers take, from also its wrapped and URL-safe forms. Nothing if it is not base64. */
export function plainBase64(data: unknown): string | undefined {
  if (typeof data !== 'string') return undefined;
  const digits = data.replace(/\s+/g, '').replaceAll('-', '+').replaceAll('_', '/').replace(/==?$/, '');
  if (digits === '' || digits.length % 4 === 1 || /[^A-Za-z0-9+/]/.test(digits)) return undefined;
  return digits.padEnd(Math.ceil(digits.length / 4) * 4, '=');
}

/** Whether text that nothing labels seems to be base64. Hexadecimal and DNA use its letters too, but not every kind. */
export function looksLikeBase64(text: string): boolean {
  return !/[^A-Za-z\d+/=]/.test(text) && [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(text));
}

export function bytesOf(base64: string): Uint8Array {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
