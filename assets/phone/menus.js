// The host's menus: the panel for a row, a payment or hit points, and the tab for adding gear.

import { amend, showPanel, take } from "./actions.js";
import { dotted, h, icon, lines } from "./dom.js";

/** @import { Menu, Offer, Prompt } from "./types.js" */

const STEPS = { actions: "", move: "Move", give: "Give" };

/** @param {Prompt} prompt */
const typing = (prompt) => ({
  value: prompt.typed,
  oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => amend(prompt, { typed: target.value }),
  autocomplete: "off",
  autocapitalize: "none",
  spellcheck: "false",
});

/**
 * Wherever a thing is given, the giver's load changes alike, so that is said once.
 * @param {Prompt} prompt
 */
function sharedChanges({ step, menu }) {
  const allowed = menu?.offers.filter(({ refusal }) => !refusal) ?? [];
  if (step !== "give" || allowed.length < 2) return [];
  return allowed[0].changes.filter((line) => allowed.every(({ changes }) => changes.includes(line)));
}

/** @param {Prompt} prompt @param {Offer} offer @param {string[]} shared */
function offerButton(prompt, { label, share, said, changes, refusal }, shared) {
  const isAboutLoads = changes.length > 0 && prompt.about !== "hit_points";
  const told = isAboutLoads ? changes.filter((line) => !shared.includes(line)) : said;
  const disabled = Boolean(refusal || prompt.refusal || prompt.isSending);
  return h(
    "button.offer",
    { "data-key": label, disabled, onclick: () => take(prompt, label) },
    h("span.name", {}, label, share && h("span.count", {}, ` ${share}`)),
    lines("small", refusal ? [refusal.message] : told),
  );
}

/** @param {Prompt} prompt @param {number} pieces */
function stepper(prompt, pieces) {
  const count = Number.parseInt(prompt.typed);
  /** @param {string} sign @param {string} label @param {number} to */
  const button = (sign, label, to) => {
    const onclick = () => amend(prompt, { typed: String(Math.min(Math.max(to, 1), pieces)) });
    return h("button.pill.round", { "aria-label": label, onclick }, sign);
  };
  return h(
    "div.stepper",
    {},
    h("label", { for: "count" }, "How many"),
    button("−", "Fewer", (count || pieces) - 1),
    h("input", { id: "count", inputmode: "numeric", placeholder: `of ${pieces}`, ...typing(prompt) }),
    button("+", "More", (count || 0) + 1),
  );
}

/** @param {Prompt} prompt @param {Menu} menu */
function aboutItem(prompt, { details, pieces, offers, steps }) {
  const figures = details?.figures.map(([label, text]) => `${label} ${text}`) ?? [];
  const facts = details ? [dotted([details.place, details.facts, ...figures]), details.elsewhere] : [];
  const stepButtons = steps.map((step) =>
    h("button.pill", { onclick: () => amend(prompt, { step, menu: undefined }) }, STEPS[step], icon("next")),
  );
  return [
    prompt.step === "actions" && h("div.remarks", { "data-key": "facts" }, lines("p", facts)),
    (prompt.typed !== "" || (pieces > 1 && offers.length > 0)) && stepper(prompt, pieces),
    steps.length > 0 && h("div.steps", {}, stepButtons),
  ];
}

/** @param {Prompt} prompt */
function amount(prompt) {
  const label = { pay: "Amount", hit_points: "Points" }[/** @type {string} */ (prompt.about)] ?? prompt.menu?.example;
  // A keyboard would cover the offers.
  const isForTapping = ["rest", "level", "cast"].includes(prompt.topic ?? "");
  const field = h("input", { autofocus: !isForTapping, placeholder: prompt.topic ? undefined : prompt.menu?.example, ...typing(prompt) });
  const pick = (/** @type {string} */ typed) => h("button.pill", { onclick: () => amend(prompt, { typed }) }, typed);
  return [
    h("label.field", {}, label, field),
    prompt.about === "hit_points" && h("div.steps", {}, ["1", "2", "3", "4", "5", "6"].map(pick)),
  ];
}

/** @param {Prompt} prompt */
export function panel(prompt) {
  const { menu, step } = prompt;
  const close = () => showPanel(undefined);
  const verb = step ? STEPS[step] : "";
  const title = verb ? `${verb} ${menu?.title ?? ""} to` : (menu?.title ?? "");
  const back = () => amend(prompt, { step: "actions", menu: undefined });
  const shared = sharedChanges(prompt);
  const offers = [...(menu?.offers ?? [])].sort((a, b) => Number(Boolean(a.refusal)) - Number(Boolean(b.refusal)));
  return [
    h("div.scrim", { onclick: close }),
    h(
      "section.panel",
      { role: "dialog", "aria-label": title, tabindex: -1, "data-about": prompt.about },
      h(
        "div.top",
        {},
        verb && h("button.icon", { "aria-label": "Back", "data-key": "back", onclick: back }, icon("back")),
        h("h2", {}, title),
        h("button.icon", { "aria-label": "Close", onclick: close }, icon("close")),
      ),
      h(
        "div.body",
        {},
        prompt.refusal && h("p.warning", {}, prompt.refusal),
        prompt.about === "item" ? menu && aboutItem(prompt, menu) : amount(prompt),
        lines("p.note", menu?.remarks ?? []),
        shared.length > 0 && h("div.remarks", {}, lines("p", shared)),
        offers.length > 0 && h("div.card", {}, offers.map((offer) => offerButton(prompt, offer, shared))),
      ),
    ),
  ];
}

/** @param {Prompt} prompt */
export function adding(prompt) {
  const { menu } = prompt;
  const offer = prompt.typed.trim() ? menu?.offers[0] : undefined;
  const complete = (/** @type {Menu["completions"][number]} */ { label, typed }) => {
    const onclick = () => {
      amend(prompt, { typed });
      document.getElementById("list")?.focus();
    };
    return h("button.chip", { type: "button", onclick }, label);
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    take(prompt, "Add");
  };
  const refusal = prompt.refusal ?? offer?.refusal?.message;
  return [
    h(
      "form.adding",
      { onsubmit },
      h("label", { for: "list" }, "Gear to add, with commas between"),
      h(
        "div.entry",
        {},
        h("textarea", { id: "list", rows: 2, placeholder: menu?.example, ...typing(prompt) }),
        h("button.primary", { disabled: !prompt.typed.trim() || prompt.isSending }, "Add it"),
      ),
      h("div.chips", {}, menu?.completions.map(complete)),
      refusal
        ? h("p.warning", {}, refusal)
        : offer && h("div.card.padded", {}, h("h2", {}, "Preview"), lines("p", offer.said), lines("p.change", offer.changes)),
    ),
  ];
}
