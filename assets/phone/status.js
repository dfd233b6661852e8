// What changes from minute to minute: hit points, counters, ammunition and the purse.

import { showPanel } from "./actions.js";
import { h } from "./dom.js";
import { order } from "./party.js";
import { counterRow, standing } from "./play.js";

/** @import { Sheet, Table } from "./types.js" */

/** @param {Sheet} sheet */
function hitPoints({ hit_points, health }) {
  if (hit_points === null) return null;
  const onclick = () => showPanel({ about: "hit_points", typed: "" });
  const tone = health === null || health > 0.5 ? "good" : health > 0.25 ? "warn" : "bad";
  return h(
    "section.card",
    { "data-key": "hit points", "data-tone": tone },
    h("h2", {}, "Hit points"),
    h("div.figure", {}, h("b", {}, hit_points), h("button.pill", { onclick }, "Damage or heal")),
    health !== null && h("progress.health", { max: 1, value: Math.max(health, 0), "aria-label": "Health" }),
  );
}

/** @param {Sheet} sheet @param {Table} table */
export function status(sheet, { fight }) {
  const pay = h("button.pill", { onclick: () => showPanel({ about: "pay", typed: "" }) }, "Pay");
  const counted = sheet.play?.rows.filter(({ heading, can_be_spent }) => can_be_spent && !["Spells", "Conditions"].includes(heading)) ?? [];
  return [
    hitPoints(sheet),
    ...(sheet.play ? standing(sheet.play) : []),
    fight && order(fight),
    counted.length > 0 && h("section.card", {}, h("h2", {}, "To spend"), h("ul", {}, counted.map(counterRow))),
    h(
      "section.card",
      { "data-key": "purse" },
      h("h2", {}, "Purse"),
      h("div.figure", {}, h("b.coins", {}, sheet.purse || "No coins"), pay),
    ),
    sheet.wealth && h("div.remarks", {}, h("p", {}, sheet.wealth)),
  ];
}
