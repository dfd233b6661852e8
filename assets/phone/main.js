// Draws the page from the state, and keeps the state up with the host.

import { refresh, showPanel } from "./actions.js";
import { character } from "./character.js";
import { h, patch } from "./dom.js";
import { header, tabs } from "./frame.js";
import { gear } from "./gear.js";
import { follow } from "./host.js";
import { adding, panel } from "./menus.js";
import { party, places, visit } from "./party.js";
import { fighting } from "./play.js";
import { ownSheet, state } from "./state.js";
import { status } from "./status.js";
import { toast } from "./toast.js";

/** @import { News, Sheet, Table } from "./types.js" */

/** @param {Table} table @param {Sheet | undefined} sheet */
function screen(table, sheet) {
  if (state.visit) return visit(state.visit.name, state.visit.sheet);
  if (state.tab === "party") return party(table);
  if (state.tab === "places") return places(table);
  if (!sheet) return [h("p.empty", {}, "This link has no character in the party now. Ask the GM.")];
  if (state.tab === "gear") return gear(sheet);
  if (state.tab === "add") return adding(state.adding);
  if (state.tab === "status") return status(sheet, table);
  if (sheet.character) return character(sheet.character, sheet.play);
  return [h("p.empty", {}, "This character has no class or level yet."), ...(sheet.play ? fighting(sheet.play, null) : [])];
}

/** @type {Element | null} What had the focus before the panel took it. */
let opener = null;

function draw() {
  const app = /** @type {HTMLElement} */ (document.getElementById("app"));
  const { table, trouble } = state;
  const old = table ? "Old sheet. " : "";
  const banner = trouble ? [h("p.banner", { role: "alert" }, h("b", {}, old), trouble)] : [];
  if (!table) return patch(app, banner);

  const sheet = ownSheet();
  const hadPanel = Boolean(app.querySelector(".panel"));
  if (!hadPanel) opener = document.activeElement;
  // Another key makes another element, which starts at the top.
  const key = `${state.tab} ${state.visit?.name ?? state.character?.name}`;
  const attributes = { "data-key": key, "data-old": Boolean(trouble), inert: Boolean(state.panel) };
  const main = h("main", attributes, h("div.cards", {}, screen(table, sheet)));
  patch(app, [header(table, sheet), ...banner, h("div.stage", {}, main, tabs(table), state.panel && panel(state.panel))]);
  document.title = `${sheet?.title[0] ?? table.player} · ${table.name}`;

  if (hadPanel === Boolean(state.panel)) return;
  const next = hadPanel ? opener : (app.querySelector("[autofocus]") ?? app.querySelector(".panel"));
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/** @type {number | undefined} The newest change that has been heard of. */
let heard;

/** @param {News[]} news */
function hear(news) {
  const fresh = news.filter(({ id, by }) => id > (heard ?? Infinity) && by !== state.table?.player);
  if (fresh.length) toast("news", fresh.map(({ text }) => text).join(" "));
  state.news = news;
  heard = Math.max(heard ?? 0, ...news.map(({ id }) => id));
  refresh();
}

addEventListener("redraw", draw);
addEventListener("keydown", ({ key }) => key === "Escape" && showPanel(undefined));
// A stream does not say why it was lost, so the answer to a question must.
follow(hear, refresh);
