import { maskSecrets, type SecretMask } from '@x/guard/secrets';
import type { Project } from './project.js';

const masks = new WeakMap<Project, { readonly mask: SecretMask; readonly secrets: Record<string, string> }>();

function stateOf(project: Project): NonNullable<ReturnType<typeof masks.get>> {
  const secrets = {};
  const state = masks.get(project) ?? { mask: maskSecrets({ folders: project.folders, secrets }), secrets };
  masks.set(project, state);
  return state;
}

/** One mask for a project, so that it still knows old values after `/model` makes a new agent. */
export function maskOf(project: Project): SecretMask {
  return stateOf(project).mask;
}

/** Masks a value from now on. */
export function addSecret(project: Project, name: string, value: string): void {
  const { secrets } = stateOf(project);
  if (!Object.values(secrets).includes(value)) secrets[`${name}_${Object.keys(secrets).length + 1}`] = value;
}
