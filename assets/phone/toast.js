// Says what has just happened. The player's own line and the table's news each have a place, so
// that news never takes an Undo away.

import { h, patch } from "./dom.js";

/** @typedef {"own" | "news"} Place */

const SHOWN_MS = { own: 8_000, news: 5_000 };
const timers = { own: 0, news: 0 };
/** @type {Record<Place, HTMLElement[]>} */
const shown = { own: [], news: [] };
let count = 0;

/** @param {Place} place */
export function dismiss(place) {
  shown[place] = [];
  draw();
}

function draw() {
  const toasts = document.getElementById("toasts");
  if (toasts) patch(toasts, [...shown.news, ...shown.own]);
}

/**
 * @param {Place} place
 * @param {string} text
 * @param {{isBad?: boolean, buttons?: [string, () => void][]}} [options]
 */
export function toast(place, text, { isBad = false, buttons = [] } = {}) {
  const button = (/** @type {[string, () => void]} */ [label, act]) => {
    const onclick = () => {
      dismiss(place);
      act();
    };
    return h("button", { onclick }, label);
  };
  const attributes = { "data-key": count++, "data-bad": isBad };
  shown[place] = [h(`div.toast.${place}`, attributes, h("p", {}, text), buttons.map(button))];
  draw();
  clearTimeout(timers[place]);
  timers[place] = setTimeout(dismiss, SHOWN_MS[place], place);
}
