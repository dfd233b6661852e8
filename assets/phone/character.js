// The character page: abilities, the main figures, attacks and the rules' other parts.

import { roll } from "./actions.js";
import { dotted, h, lines } from "./dom.js";
import { changing, fighting } from "./play.js";

/** @import { Character, Figure, Play } from "./types.js" */

/** @param {string} tag @param {Figure[]} figures @param {Play | null} play @param {string} [title] */
function list(tag, figures, play, title = "") {
  const entry = (/** @type {Figure} */ { name, label, text, is_marked }) => {
    const command = play?.figures.find(([rolled]) => rolled === name)?.[1];
    const words = [h("small", {}, label), h("b", {}, text)];
    if (!command) return h("div", { "data-marked": is_marked }, words);
    const onclick = () => roll(command);
    return h("button", { "data-marked": is_marked, "aria-label": `Roll ${title} ${label}`.replace("  ", " "), onclick }, words);
  };
  return figures.length > 0 && h(tag, {}, figures.map(entry));
}

/** @param {Character} character */
function attacks({ attacks, attack_title }) {
  const rows = attacks.map(({ cells: [name, roll, damage, ammunition] }) =>
    h("tr", {}, h("td", {}, name, h("small", {}, ammunition)), lines("td", [roll || "–", damage])),
  );
  const titles = h("tr", {}, lines("th", ["Attacks", attack_title || " ", "Damage"]));
  return rows.length > 0 && h("section.card", {}, h("table", {}, titles, rows));
}

/** @param {Character} character @param {Play | null} play Only the player's own character has this. */
export function character(character, play) {
  return [
    ...lines("p.warning", character.faults),
    character.heading.length > 0 && h("div.remarks", {}, h("p", {}, dotted(character.heading))),
    character.main.length > 0 && h("section.card", {}, list("div.pairs", character.main, play)),
    ...(play ? fighting(play, character.hands) : [attacks(character)]),
    ...character.parts.map(({ title, figures }) =>
      h("section.card", {}, h("h2", {}, title), list("div.pairs", figures, play, title)),
    ),
    list("div.tiles", character.abilities, play),
    play && changing(play),
  ];
}
