// The character page: abilities, the main figures, attacks and the rules' other parts.

import { dotted, h, lines } from "./dom.js";

/** @import { Character, Figure } from "./types.js" */

/** @param {string} name @param {Figure[]} figures */
function list(name, figures) {
  const entry = (/** @type {Figure} */ { label, text, is_marked }) =>
    h("div", { "data-marked": is_marked }, h("dt", {}, label), h("dd", {}, text));
  return figures.length > 0 && h(name, {}, figures.map(entry));
}

/** @param {Character} character */
function attacks({ attacks, attack_title }) {
  const rows = attacks.map(({ cells: [name, roll, damage, ammunition] }) =>
    h("tr", {}, h("td", {}, name, h("small", {}, ammunition)), lines("td", [roll || "–", damage])),
  );
  const titles = h("tr", {}, lines("th", ["Attacks", attack_title || " ", "Damage"]));
  return rows.length > 0 && h("section.card", {}, h("table", {}, titles, rows));
}

/** @param {Character} character */
export function character(character) {
  return [
    ...lines("p.warning", character.faults),
    character.heading.length > 0 && h("div.remarks", {}, h("p", {}, dotted(character.heading))),
    list("dl.tiles", character.abilities),
    character.main.length > 0 && h("section.card", {}, list("dl.pairs", character.main)),
    attacks(character),
    ...character.parts.map(({ title, figures }) =>
      h("section.card", {}, h("h2", {}, title), list("dl.pairs", figures)),
    ),
  ];
}
