// A carrier's gear: a card for what is on them, and one for each container.

import { run, showPanel } from "./actions.js";
import { dotted, h, lines } from "./dom.js";

/** @import { Row, Sheet } from "./types.js" */

/** @param {Row} row */
const opener = (row) => () => showPanel({ about: "item", item: row.id, step: "actions", typed: "" });

/** @param {Row} row */
const name = ({ label, quantity }) => h("span.name", {}, label, quantity && h("span.count", {}, ` ×${quantity}`));

/** @param {Row} row */
const fill = ({ name, percent_full }) =>
  percent_full !== null && h("progress", { max: 100, value: percent_full, "aria-label": `How full ${name} is` });

/** @param {Row} row @param {Sheet} sheet */
function itemRow(row, sheet) {
  const shortcut = sheet.shortcuts.find(({ item }) => item === row.id);
  const isDropped = row.position === "Dropped";
  return h(
    "li.row",
    { "data-key": row.id, "data-faint": row.count === 0 || isDropped, "data-depth": Math.min(row.depth, 4) },
    h(
      "button.main",
      { onclick: opener(row) },
      name(row),
      h("span.aside", {}, dotted([isDropped && "dropped", row.fill, ...row.amounts])),
    ),
    shortcut &&
      h(
        "button.pill",
        { "aria-label": `${shortcut.label} ${row.name}`, onclick: () => run(shortcut.command) },
        shortcut.label,
      ),
  );
}

/** @param {Row} row @param {Row[]} contents @param {Sheet} sheet */
function containerCard(row, contents, sheet) {
  const position = row.position !== "Equipped" && h("span.count", {}, ` ${row.position.toLowerCase()}`);
  return h(
    "section.card",
    { "data-key": row.id, "data-faint": row.position === "Dropped", "aria-label": row.name },
    h(
      "button.container",
      { onclick: opener(row) },
      h("span.name", {}, row.label, row.quantity && ` ×${row.quantity}`, position),
      h("span.aside", {}, row.fill || dotted(row.amounts)),
      fill(row),
    ),
    h("ul", {}, contents.map((inner) => itemRow(inner, sheet))),
  );
}

/** @param {Sheet} sheet @param {Map<number, string>} prices */
function stock(sheet, prices) {
  const ware = (/** @type {Row} */ row) =>
    h("li.row", { "data-key": row.id }, h("button.main", { onclick: opener(row) }, name(row), h("b", {}, prices.get(row.id))));
  const wares = sheet.items.filter(({ id }) => prices.has(id)).map(ware);
  return [
    h("div.remarks", {}, lines("p", sheet.remarks)),
    wares.length ? h("section.card", {}, h("h2", {}, "For sale, each"), h("ul", {}, wares)) : h("p.empty", {}, "Sold out."),
  ];
}

/** @param {Sheet} sheet */
export function gear(sheet) {
  if (sheet.prices) return stock(sheet, new Map(sheet.prices));
  /** @type {Row[][]} Each is something directly on the carrier, and then all that is in it. */
  const trees = [];
  for (const row of sheet.items) {
    if (row.depth === 0) trees.push([row]);
    else trees.at(-1)?.push(row);
  }
  const isContainer = (/** @type {Row[]} */ tree) => tree[0].is_container || tree.length > 1;
  const plain = trees.filter((tree) => !isContainer(tree)).flat();
  const card = (/** @type {Row["position"]} */ position) => {
    const rows = plain.filter((row) => row.position === position).map((row) => itemRow(row, sheet));
    const attributes = { "data-key": position, "aria-label": position };
    return rows.length > 0 && h("section.card", attributes, h("h2", {}, position), h("ul", {}, rows));
  };
  return [
    ...lines("p.warning", sheet.warnings),
    card("Equipped"),
    card("Loose"),
    ...trees.filter(isContainer).map(([row, ...contents]) => containerCard(row, contents, sheet)),
    card("Dropped"),
    !trees.length && h("p.empty", {}, "No gear to be seen."),
    h("div.remarks", {}, lines("p", sheet.remarks)),
  ];
}
