import type { UIMessage } from 'ai';
import type { Order } from './shop.js';

/** Who is signed in. */
export interface Account {
  readonly customer: string;
  readonly orders: readonly Order[];
}

export const chatId = new URLSearchParams(location.search).get('chat') || 'support';
export const chatUrl = `/api/chat/${encodeURIComponent(chatId)}`;

/** Says whose chat the page shows. Tabs share one cookie, so another tab may have signed in as someone else. */
export function headersOf({ customer }: Account): Record<string, string> {
  return { 'x-customer': customer };
}

export function statusOf(error: Error): number | undefined {
  return (error as { statusCode?: number }).statusCode;
}

export function loadAccount(): Promise<Account | null> {
  return load('/api/me');
}

export function loadHistory(account: Account): Promise<UIMessage[]> {
  return load(`${chatUrl}/messages`, headersOf(account));
}

async function load<T>(url: string, headers?: Record<string, string>): Promise<T> {
  const response = await fetch(url, { headers });
  if (!response.ok) throw Object.assign(new Error(await response.text()), { statusCode: response.status });
  return response.json();
}
