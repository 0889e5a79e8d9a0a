/** A tool, a skill or anything else with a name. */
export interface CatalogItem {
  readonly name: string;
  readonly description: string;
  /** Text that counts for less, such as a tool's parameters. */
  readonly details?: string;
}
