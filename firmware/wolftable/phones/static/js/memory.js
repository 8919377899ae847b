/** The little that a phone keeps, so that it comes back to its seat without typing. */

const ITEM = "wolftable.phone";

/** @typedef {{key?: string, code?: string, name?: string}} Memory */

/** @returns {Memory} */
export function recall() {
  try {
    return { ...history.state, ...JSON.parse(localStorage.getItem(ITEM) ?? "{}") };
  } catch {
    return { ...history.state };
  }
}

/** @param {Memory} news */
export function remember(news) {
  const memory = { ...recall(), ...news };
  history.replaceState(memory, ""); // This outlives a reload even where storage is blocked.
  try {
    localStorage.setItem(ITEM, JSON.stringify(memory));
  } catch {
    // The tab's history has it.
  }
}
