/** A stored value. Times are milliseconds since 1970. */
export interface KeyValueEntry {
  readonly key: string;
  readonly value: string;
  readonly updatedAt: number;
  readonly expiresAt?: number;
}
