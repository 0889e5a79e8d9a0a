export { historyProblem } from '../kit/check-history.js';
export { type Recording, type ReplayOptions, recordModel, replayModel } from './recording.js';
export {
  type ScriptedModel,
  type ScriptedModelOptions,
  type ScriptedReply,
  type ScriptStep,
  scriptedModel,
} from './scripted-model.js';
export { type StoreCheck, storeContract } from './store-contract.js';
