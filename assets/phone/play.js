// The player's own character in a fight: what a tap rolls, casts, spends or ends.

import { roll, run, setEdge, showPanel } from "./actions.js";
import { h } from "./dom.js";
import { state } from "./state.js";

/** @import { Command, Edge, Play, PlayRow, Topic } from "./types.js" */

/** @param {string} label @param {() => void} onclick @param {string} [name] */
const pill = (label, onclick, name) => h("button.pill", { onclick, "aria-label": name }, label);

/** @param {string} label @param {Topic} topic @param {string} [typed] */
export const opener = (label, topic, typed = "") => pill(label, () => showPanel({ about: "play", topic, typed }));

/** @param {PlayRow} row */
function stepButtons({ name, spend, regain }) {
  /** @param {string} sign @param {string} label @param {Command | null} command */
  const button = (sign, label, command) =>
    h("button.pill.round", { "aria-label": label, disabled: !command, onclick: () => command && run(command) }, sign);
  return [button("−", `Spend one: ${name}`, spend), button("+", `Regain one: ${name}`, regain)];
}

/** @param {PlayRow} row */
export function counterRow(row) {
  const { name, about, roll: rolled, heading } = row;
  return h(
    "li.row",
    { "data-key": name },
    h("div.main", {}, h("span.name", {}, name), h("span.aside", {}, about)),
    rolled && heading !== "Attacks" && pill("Roll", () => roll(rolled), `Roll ${name}`),
    stepButtons(row),
  );
}

/** @param {PlayRow} row */
function attackRow({ name, figures, about, roll: rolled, variations, wield }) {
  const more = [
    ...variations.map(([label, command]) => pill(label, () => roll(command), `Roll ${name}, ${label}`)),
    wield && pill("wield", () => run(wield), `Wield ${name}`),
  ].filter(Boolean);
  return h(
    "li.row.wrapping",
    { "data-key": name },
    h(
      "button.main",
      { "aria-label": `Roll ${name}`, disabled: !rolled, onclick: () => rolled && roll(rolled) },
      h("span.name", {}, name, h("small", {}, about)),
      h("b.rolled", {}, figures),
    ),
    more.length > 0 && h("div.chips", {}, more),
  );
}

/** @param {string} verb @returns {(row: PlayRow) => HTMLElement} */
const rowWith = (verb) => ({ name, about, spend }) =>
  h(
    "li.row",
    { "data-key": name },
    h("div.main", {}, h("span.name", {}, name, h("small", {}, about))),
    spend && pill(verb, () => run(spend), `${verb} ${name}`),
  );

/** @param {Play} play @param {string} heading @param {(row: PlayRow) => HTMLElement} draw @param {unknown[]} [footer] */
function card({ rows }, heading, draw, footer = []) {
  const own = rows.filter((row) => row.heading === heading);
  const last = /** @type {HTMLElement[]} */ (footer.filter(Boolean));
  return (
    own.length > 0 &&
    h("section.card", { "data-key": heading }, h("h2", {}, heading), h("ul", {}, own.map(draw)), last.length > 0 && h("div.footer", {}, last))
  );
}

/** The next roll is made with the edge that is chosen here. */
function edges(/** @type {Play} */ { has_advantage }) {
  /** @param {Edge} edge @param {string} label */
  const button = (edge, label) => {
    const isOn = state.edge === edge;
    return h("button.pill", { "aria-pressed": String(isOn), onclick: () => setEdge(isOn ? undefined : edge) }, label);
  };
  return h("div.steps.small", { "data-key": "edges" }, has_advantage && [button("advantage", "Advantage"), button("disadvantage", "Disadvantage")], opener("Dice…", "roll"), opener("Condition…", "condition"));
}

/** The conditions, and the rolls that stand by themselves, such as one against death. @param {Play} play */
export const standing = (play) => [
  card(play, "Conditions", rowWith("End")),
  play.others.length > 0 && h("div.chips", {}, play.others.map(([label, command]) => pill(label, () => roll(command), `Roll ${label}`))),
];

/** @param {Play} play @param {string | null} hands */
export function fighting(play, hands) {
  const { recover } = play;
  return [
    ...standing(play),
    edges(play),
    card(play, "Attacks", attackRow, [hands && h("small", {}, `In hand: ${hands}`), recover && pill("Recover", () => run(recover))]),
    card(play, "Spells", rowWith("Cast"), [play.can_cast_higher && opener("Higher slot…", "cast")]),
  ];
}

/** @param {Play} play */
export const changing = (play) =>
  h(
    "div.steps.small",
    { "data-key": "changes" },
    opener("Spells…", "spells", play.spells),
    opener("Rest…", "rest"),
    opener(play.has_earned_a_level ? "Level up!" : "Level…", "level"),
  );
