// What taps and events do: they ask the host, change the state and have it drawn.

import { Refused, ask, send } from "./host.js";
import { findAgain, ownSheet, redraw, state } from "./state.js";
import { dismiss, toast } from "./toast.js";

/** @import { Change, Command, Done, Edge, Prompt, Sheet, Tab } from "./types.js" */
/** @import { Chosen } from "./state.js" */

const UNREACHABLE = "The host cannot be reached. It may be off, or you may be on another network.";
const RETRY_MS = 2_000;

let isRefreshing = false;
let isBehind = false;
let retry = 0;

/** Fetches what is on screen. Calls that come meanwhile make one more fetch between them. */
export async function refresh() {
  isBehind = true;
  if (isRefreshing) return;
  isRefreshing = true;
  clearTimeout(retry);
  while (isBehind) {
    isBehind = false;
    try {
      state.table = await ask({ about: "table" });
      state.trouble = "";
      redraw();
      await Promise.all([loadVisit(), loadMenu(state.panel), state.tab === "add" && loadMenu(state.adding)]);
    } catch (error) {
      state.trouble = error instanceof Refused ? error.message : UNREACHABLE;
      // The stream may have outlived the trouble, and then no event would prompt another try.
      if (!(error instanceof Refused) && !document.hidden) retry = setTimeout(refresh, RETRY_MS);
    }
    redraw();
  }
  isRefreshing = false;
}

async function loadVisit() {
  const visit = state.visit;
  const carrier = findAgain(visit);
  if (!visit || !carrier) {
    state.visit = undefined;
    return;
  }
  Object.assign(visit, { id: carrier.id, name: carrier.name });
  visit.sheet = await ask({ about: "sheet", who: carrier.id });
}

/** @param {Prompt} prompt */
const questionOf = ({ about, item, step, topic, typed }) => ({ about, who: ownSheet()?.id, item, step, topic, typed });

/** @param {Prompt} prompt */
const isCurrent = (prompt) => prompt.answered === JSON.stringify(questionOf(prompt));

/** @param {Prompt | undefined} prompt */
async function loadMenu(prompt) {
  if (!prompt || !ownSheet()) return;
  const question = questionOf(prompt);
  const answered = JSON.stringify(question);
  const answer = await ask(question).then(
    (menu) => ({ menu, answered, refusal: undefined }),
    (error) => ({ answered: undefined, refusal: error instanceof Refused ? error.message : UNREACHABLE }),
  );
  // An answer to what was typed before may come after the answer to what is typed now.
  if (answered === JSON.stringify(questionOf(prompt))) Object.assign(prompt, answer);
  redraw();
}

/** @param {Prompt} prompt @param {Partial<Prompt>} changes */
export function amend(prompt, changes) {
  Object.assign(prompt, changes);
  redraw();
  loadMenu(prompt);
}

/** @param {Prompt | undefined} panel */
export function showPanel(panel) {
  state.panel = panel;
  if (panel) dismiss("own");
  redraw();
  loadMenu(panel);
}

/** @param {Tab} tab @param {Chosen} [visit] */
export function go(tab, visit) {
  Object.assign(state, { tab, visit, panel: undefined });
  redraw();
  if (visit || tab === "add") refresh();
}

/** @param {Sheet} sheet */
export function playAs(sheet) {
  state.character = { id: sheet.id, name: sheet.title[0] };
  go(state.tab);
}

/** Changes go one at a time, in the order that they were tapped. */
let queue = Promise.resolve(true);

/**
 * @param {Change} change
 * @returns {Promise<boolean>} Whether it was made.
 */
function make(change) {
  if (state.trouble) {
    toast("own", `Nothing was changed. ${state.trouble}`, { isBad: true });
    return Promise.resolve(false);
  }
  const onSilence = () => toast("own", "No answer yet. Still trying, and it will count only once.");
  queue = queue.then(async () => {
    try {
      announce(await send(change, onSilence), change !== "Undo");
      return true;
    } catch (error) {
      toast("own", /** @type {Refused} */ (error).message, { isBad: true });
      return false;
    }
  });
  return queue;
}

/** @param {Done} done @param {boolean} canUndo */
function announce({ said, effects, healing, still_hurt }, canUndo) {
  /** @type {[string, () => void][]} */
  const buttons = [];
  if (healing && healing[0] === ownSheet()?.id) {
    buttons.push([`Heal ${healing[1]}`, () => showPanel({ about: "hit_points", typed: `+${healing[1]}` })]);
  }
  if (still_hurt.length) buttons.push(["Heal", () => showPanel({ about: "play", topic: "rest", typed: "" })]);
  if (canUndo) buttons.push(["Undo", () => make("Undo")]);
  toast("own", [...said, ...effects].join(" "), { buttons });
}

/** @param {Command} command */
export const run = (command) => make({ Commands: [command] });

/** @param {Edge | undefined} edge */
export function setEdge(edge) {
  state.edge = edge;
  redraw();
}

/** Runs a command, with the edge that was chosen if it is a roll. @param {Command} command */
export function roll(command) {
  const { edge } = state;
  if (!edge || !command.Roll) return run(command);
  setEdge(undefined);
  return run({ Roll: { ...command.Roll, [edge]: true } });
}

/**
 * Takes the offer with that label, as it is for what is typed now.
 * @param {Prompt} prompt
 * @param {string} label
 */
export async function take(prompt, label) {
  if (prompt.isSending) return;
  prompt.isSending = true;
  redraw();
  if (!isCurrent(prompt)) await loadMenu(prompt);
  const typed = prompt.typed;
  const offer = isCurrent(prompt) && prompt.menu?.offers.find((offer) => offer.label === label);
  const isMade = offer && !offer.refusal && (await roll(offer.command));
  prompt.isSending = false;
  if (isMade && prompt === state.panel) state.panel = undefined;
  if (isMade && prompt === state.adding && prompt.typed === typed) amend(prompt, { typed: "", menu: undefined });
  redraw();
}
