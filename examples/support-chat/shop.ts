import { toEntries } from '@x/agent-base/kit';
import { fileStore, postgresStore } from '@x/sessions';

export interface Order {
  readonly id: string;
  readonly customer: string;
  readonly item: string;
  readonly total: string;
  readonly status: string;
}

const ORDERS: Order[] = [
  { id: 'A-1042', customer: 'ada', item: 'Desk lamp', total: '$49.00', status: 'delivered' },
  { id: 'A-1057', customer: 'ada', item: 'Notebook', total: '$12.50', status: 'on its way' },
  { id: 'B-2210', customer: 'ben', item: 'Kettle', total: '$35.00', status: 'delivered' },
];

const { DATABASE_URL, SESSIONS_DIR } = process.env;
export const store = DATABASE_URL ? postgresStore(DATABASE_URL) : fileStore(SESSIONS_DIR || '.sessions');

// Refunds are records in the session store, so that the example needs no database. Yours would be rows with a unique key.
const recordOf = ({ id }: Order): string => `~record/refund/${id}`;

export function ordersOf(customer: string): Promise<Order[]> {
  const withStatus = async (order: Order): Promise<Order> =>
    (await store.read(recordOf(order))).length > 0 ? { ...order, status: 'refunded' } : order;
  return Promise.all(ORDERS.filter((order) => order.customer === customer).map(withStatus));
}

/** Gives false if the order was refunded before. The check and the write are one step, so two chats cannot both pass. */
export async function refund(order: Order): Promise<boolean> {
  const entries = toEntries([{ type: 'note', key: 'refunded', value: order.total }]);
  const isFirst = await store.append(recordOf(order), entries, { at: 0, durable: true });
  if (isFirst) console.log(`Refunded ${order.id}`);
  return isFirst;
}
