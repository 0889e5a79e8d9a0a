export { type Budget, budget } from './budget/budget.js';
export type { BudgetOptions } from './budget/options.js';
export { type ModelPrice, type ModelPrices, type Pricer, priceOf, pricerOf } from './budget/prices.js';
export type { Spending } from './budget/spending.js';
export { type DefaultGuardOptions, defaultGuard } from './default-guard.js';
export {
  type GivenGrant,
  type Grant,
  type GrantRequest,
  type GrantStore,
  type Grants,
  type GrantsOptions,
  grants,
} from './grants.js';
export type { JudgeOptions } from './judge.js';
export {
  type GuardContext,
  type GuardVerdict,
  type LoopGuardOptions,
  loopGuard,
  type ReactLoopGuard,
} from './loop-guard.js';
export { type ToolEnforcementOptions, toolEnforcement } from './tool-enforcement.js';
