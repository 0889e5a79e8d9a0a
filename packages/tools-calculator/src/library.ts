import { all, create, type FactoryFunctionMap } from 'mathjs';

/**
 * The mathjs that computes. It is our own instance, so that a host's settings do not reach it. Its evaluator is never
 * used: that can define and import, and has no bounds.
 */
export const mathjs = create(all as FactoryFunctionMap, { predictable: true });
