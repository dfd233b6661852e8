// The party and the places around it, and the sheet of any one of them.

import { go } from "./actions.js";
import { character } from "./character.js";
import { dotted, h, icon, lines } from "./dom.js";
import { gauges } from "./frame.js";
import { gear } from "./gear.js";
import { opener } from "./play.js";
import { state } from "./state.js";

/** @import { Fight, Sheet, Summary, Table } from "./types.js" */

/** @param {Summary} carrier */
function carrierRow({ id, name, load, band, speed, hit_points, light, food, whereabouts, is_slowest }) {
  const details = [band, load, hit_points && `${hit_points} hp`, light && `light ${light}`, food && `food ${food}`];
  return h(
    "li.row",
    { "data-key": id },
    h(
      "button.main",
      { onclick: () => go(state.tab, { id, name }) },
      h("span.name", {}, name, h("small", {}, dotted([...details, whereabouts]))),
      speed && h("span.speed", { "data-tone": is_slowest && "warn" }, speed, h("small", {}, is_slowest ? "slowest" : "speed")),
      icon("next"),
    ),
  );
}

/** @param {string} title @param {Summary[]} carriers */
const card = (title, carriers) =>
  carriers.length > 0 && h("section.card", { "data-key": title }, h("h2", {}, title), h("ul", {}, carriers.map(carrierRow)));

/** @param {Fight} fight */
export function order({ round, rows }) {
  const each = rows.map(({ id, name, initiative, has_turn, is_fallen, hit_points, conditions }) =>
    h(
      "li.row",
      { "data-key": id, "aria-current": has_turn && "step", "data-faint": is_fallen },
      h("div.main", {}, h("b.place", {}, String(initiative ?? "–")), h("span.name", {}, name, h("small", {}, dotted(conditions))), h("span.aside", {}, hit_points)),
    ),
  );
  const footer = h("div.footer", {}, opener("My initiative…", "initiative"));
  return h("section.card", { "data-key": "fight" }, h("h2", {}, `Round ${round}`), h("ul", {}, each), footer);
}

function lately() {
  const texts = state.news.map(({ text }) => text).reverse();
  return texts.length > 0 && h("section.card.padded", { "data-key": "lately" }, h("h2", {}, "Lately"), h("div.remarks", {}, lines("p", texts)));
}

/** @param {Table} table */
export function party({ name, clock, party, places, fight }) {
  /** @type {Record<string, string>} */
  const titles = { party: "Party", place: "Stashes", foe: "Foes" };
  /** @type {[string, Summary[]][]} */
  const groups = [["Party", []]];
  for (const carrier of party.carriers) {
    if (carrier.heading) groups.push([titles[carrier.heading], []]);
    if (!places.includes(carrier.id)) groups.at(-1)?.[1].push(carrier);
  }
  return [
    fight && order(fight),
    h("div.lead", {}, h("h2", {}, name), lines("p", [clock, ...party.lines])),
    ...groups.map(([title, carriers]) => card(title, carriers)),
    lately(),
  ];
}

/** @param {Table} table */
export function places({ party, places }) {
  const carriers = party.carriers.filter(({ id }) => places.includes(id));
  return [card("Shops and finds", carriers) || h("p.empty", {}, "No shop or hoard is in reach.")];
}

/** @param {string} name @param {Sheet | undefined} sheet It is missing until it has come. */
export function visit(name, sheet) {
  const back = h("button.icon", { "aria-label": "Back", onclick: () => go(state.tab) }, icon("back"));
  const title = h("div", {}, h("h2", {}, name), h("p", {}, dotted(sheet?.title.slice(1) ?? [])));
  return [
    h("div.lead.visited", {}, back, title),
    sheet && sheet.gauges.length > 0 && h("section.card.padded", {}, gauges(sheet)),
    ...(sheet ? gear(sheet) : []),
    ...(sheet?.character ? character(sheet.character, null) : []),
  ];
}
