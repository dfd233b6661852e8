// All that the page knows. The screen is drawn from this alone.

/** @import { Edge, Id, News, Prompt, Sheet, Tab, Table } from "./types.js" */

/** @typedef {{id: Id, name: string}} Chosen */

export const state = {
  /** @type {Table | undefined} */
  table: undefined,
  /** @type {Tab} */
  tab: "gear",
  /** @type {Chosen | undefined} The one of the player's characters who is on show. */
  character: undefined,
  /** @type {(Chosen & {sheet?: Sheet}) | undefined} Someone or somewhere that is being looked at. */
  visit: undefined,
  /** @type {Prompt | undefined} */
  panel: undefined,
  /** @type {Prompt} The list to add is kept while other tabs are looked at. */
  adding: { about: "add", typed: "" },
  /** @type {Edge | undefined} It holds for the next roll only. */
  edge: undefined,
  /** @type {News[]} The last few changes, oldest first. */
  news: [],
  /** Why what is on screen is old. It is empty while all is well. */
  trouble: "",
};

/** Says that the state has changed. */
export const redraw = () => dispatchEvent(new Event("redraw"));

/**
 * Finds a carrier again. Ids change when the host restarts, and names when someone is renamed.
 * @param {Chosen | undefined} chosen
 */
export function findAgain(chosen) {
  const carriers = state.table?.party.carriers ?? [];
  return carriers.find(({ id }) => id === chosen?.id) ?? carriers.find(({ name }) => name === chosen?.name);
}

/** @returns {Sheet | undefined} */
export function ownSheet() {
  const characters = state.table?.characters ?? [];
  const chosen = findAgain(state.character);
  return characters.find(({ id }) => id === chosen?.id) ?? characters[0];
}
