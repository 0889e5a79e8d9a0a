// A TypeDoc plugin that warns of each export without a TSDoc. TypeDoc's own check would also ask for one on every method.
export function load(app) {
  app.on('validateProject', (project) => {
    for (const entry of project.children) {
      for (const exported of entry.children ?? []) {
        const isDocumented = [exported, ...(exported.signatures ?? [])].some((one) => one.hasComment());
        if (!isDocumented && !exported.isReference())
          app.logger.warn(`${exported.getFriendlyFullName()} has no TSDoc.`);
      }
    }
  });
}
