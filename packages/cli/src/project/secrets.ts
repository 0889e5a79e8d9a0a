import { maskSecrets, type SecretMask } from '@x/guard/secrets';
import type { Project } from './project.js';

const masks = new WeakMap<Project, SecretMask>();

/** One mask for a project, so that it still knows old values after `/model` makes a new agent. */
export function maskOf(project: Project): SecretMask {
  const mask = masks.get(project) ?? maskSecrets({ folders: project.folders });
  masks.set(project, mask);
  return mask;
}
