export {
  type SkillSource,
  type SkillsMiddleware,
  type SkillsOptions,
  type SkillUsage,
  skills,
} from './agent/middleware.js';
export { type AppliedSkill, applySkill } from './apply/apply.js';
export type { SkillPlan } from './apply/plan.js';
export { resolveSkill, type SkillMatch } from './apply/resolve.js';
export { type SkillDirectories, type SkillDirectory, skillDirectories } from './load/directories.js';
export { type LoadedSkills, type LoadSkillsOptions, loadSkills } from './load/load.js';
export { validateSkills } from './load/validate.js';
export { type SkillWatcher, type WatchSkillsOptions, watchSkills } from './load/watch.js';
export {
  defineSkill,
  type Skill,
  type SkillDefinition,
  type SkillParameter,
  type SkillPhase,
  type SkillProblem,
} from './skill.js';
