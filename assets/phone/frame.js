// What stays in view: the name, the gauge and the speed above, and the tabs below.

import { go, playAs } from "./actions.js";
import { h, icon, lines } from "./dom.js";
import { state } from "./state.js";

/** @import { Gauge, Sheet, Tab, Table } from "./types.js" */

/** @type {[Tab, string][]} */
const TABS = [
  ["gear", "Gear"],
  ["add", "Add"],
  ["status", "Status"],
  ["character", "Character"],
  ["party", "Party"],
  ["places", "Places"],
];

/** @param {Gauge} gauge */
function severity({ bands }) {
  const step = bands.findIndex((band) => band.is_current);
  if (step === 0 || !bands.length) return "good";
  return step > 0 && 2 * step <= bands.length ? "warn" : "bad";
}

/** @param {Gauge} gauge */
function gaugeBar(gauge) {
  const bands = gauge.bands.map(({ name, edge, percent_full }) =>
    h("progress", { max: 100, value: percent_full, "aria-label": `${name ?? gauge.label}, to ${edge}` }),
  );
  return h(
    "div.gauge",
    { "data-tone": severity(gauge) },
    h("div.reading", {}, h("span", {}, `${gauge.label} `, h("b", {}, gauge.value.replace(` ${gauge.label.toLowerCase()}`, ""))), h("span", {}, gauge.margin)),
    h("div.bands", {}, bands),
  );
}

/** @param {Sheet} sheet */
export function gauges(sheet) {
  const tones = sheet.gauges.map(severity);
  const isFallen = sheet.health !== null && sheet.health <= 0;
  const tone = isFallen ? "bad" : ["bad", "warn"].find((tone) => tones.some((one) => one === tone)) ?? "good";
  return [
    sheet.headline && h("p.headline", { "data-tone": tone }, sheet.headline),
    h("div.gauges", {}, sheet.gauges.map(gaugeBar)),
  ];
}

/** @param {Table} table @param {Sheet} sheet */
function switcher({ characters }, sheet) {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => playAs(characters[target.selectedIndex]);
  const options = characters.map(({ id, title }) => h("option", { value: String(id) }, title[0]));
  return h("select", { "aria-label": "Playing as", value: String(sheet.id), onchange }, options);
}

/** @param {Table} table @param {Sheet | undefined} sheet */
export function header(table, sheet) {
  if (!sheet) return h("header", {}, h("div.who", {}, h("h1", {}, table.name)));
  const [name, ...details] = sheet.title;
  const title = h("h1", {}, table.characters.length > 1 ? switcher(table, sheet) : name);
  return h("header", {}, h("div.who", {}, title, h("p", {}, lines("span", details))), gauges(sheet));
}

/** @param {Table} table */
export function tabs(table) {
  const shown = TABS.filter(([tab]) => tab !== "places" || table.places.length || state.tab === tab);
  const buttons = shown.map(([tab, label]) =>
    h("button", { "aria-current": tab === state.tab && "page", onclick: () => go(tab) }, icon(tab), label),
  );
  return h("nav", { inert: Boolean(state.panel) }, buttons);
}
