// What this browser remembers for whoever is signed in.
// Storage can be full or switched off. Then nothing is remembered, and the page still works.

function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

function shelf(kind, storage) {
  const start = `${kind}:${document.documentElement.dataset.user}:`;
  return {
    get: (name) => attempt(() => JSON.parse(storage().getItem(start + name))),
    /** Says whether there was room. */
    set: (name, value) => attempt(() => storage().setItem(start + name, JSON.stringify(value))) !== null,
    remove: (name) => attempt(() => storage().removeItem(start + name)),
    names: (prefix) =>
      (attempt(() => Object.keys(storage())) ?? [])
        .filter((name) => name.startsWith(start + prefix))
        .map((name) => name.slice(start.length)),
  };
}

export const sharedByTabs = (kind) => shelf(kind, () => localStorage);
export const ownToTab = (kind) => shelf(kind, () => sessionStorage);
