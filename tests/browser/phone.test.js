// The phone page, as a player uses it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { after, before, test } from "node:test";

import { PHONE, Table, button, launch, openTab } from "./table.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** Runs a test with a party of its own. Any error in the page fails it, as does a breach of its policy. */
function atTable(name, body, who = "Isolde") {
  test(name, { timeout: 90_000 }, async (t) => {
    const table = await Table.open();
    const context = await browser.newContext(PHONE);
    t.after(() => context.close().then(() => table.close()));
    const page = await context.newPage();
    page.setDefaultTimeout(20_000);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (line) => /Content Security Policy/i.test(line.text()) && errors.push(line.text()));
    const link = table.invite(who);
    await page.goto(link);
    await page.locator("h1").waitFor();
    await body({ page, table, link, t });
    assert.deepEqual(errors, []);
  });
}

const sees = (page, text) => page.getByText(text).first().waitFor();
const seesRow = (page, name) => button(page, name).first().waitFor();

function setHidden(page, value) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, value);
}

atTable("a link opens the sheet, from at most 100 KB, all of it under the link", async ({ page, link, t }) => {
  assert.equal(await page.evaluate(() => isSecureContext), false);
  assert.equal(await page.locator("h1").textContent(), "Isolde");
  await page.getByRole("region", { name: "Backpack" }).getByText("Spellbook").waitFor();
  const fetched = await page.evaluate(() =>
    performance.getEntries().flatMap(({ name, transferSize }) => (transferSize ? [{ name, transferSize }] : [])),
  );
  const bytes = fetched.reduce((sum, { transferSize }) => sum + transferSize, 0);
  t.diagnostic(`${bytes} bytes in ${fetched.length} requests`);
  assert.ok(bytes <= 100_000, `${bytes} bytes`);
  assert.ok(fetched.every(({ name }) => name.startsWith(link)));
  await page.goto(`${link}/`);
  await sees(page, "Spellbook");
});

atTable("it works behind a proxy that adds a prefix", async ({ page, table, link, t }) => {
  const proxy = createServer((asked, answer) => {
    if (!asked.url.startsWith("/game/")) return answer.writeHead(404).end();
    const { method, headers } = asked;
    const onward = request({ host: "127.0.0.1", port: table.port, path: asked.url.slice(5), method, headers });
    onward.on("response", (reply) => reply.pipe(answer.writeHead(reply.statusCode, reply.headers)));
    asked.pipe(onward).on("error", () => answer.destroy());
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close().closeAllConnections());
  await page.goto(link.replace(`:${table.port}/`, `:${proxy.address().port}/game/`));
  await button(page, "Use Rations").tap();
  await seesRow(page, "Rations ×3");
});

atTable("every tab keeps the gauge in view, fits the screen and has targets of 44 px", async ({ page }) => {
  const check = async (where) => {
    const faults = await page.evaluate(() => {
      const targets = [...document.querySelectorAll("button, input, textarea, select")];
      const small = targets.filter((one) => Math.min(one.offsetWidth, one.offsetHeight) < 44);
      const main = document.querySelector("main");
      main.scrollTop = main.scrollHeight;
      const { x, y } = document.querySelector("header .bands").getBoundingClientRect();
      const isInView = Boolean(document.elementFromPoint(x + 5, y + 3)?.closest(".bands"));
      return { small: small.map((one) => one.outerHTML), isInView, isTooWide: main.scrollWidth > innerWidth };
    });
    assert.deepEqual(faults, { small: [], isInView: true, isTooWide: false }, where);
  };
  for (const tab of ["Add", "Status", "Character", "Party", "Places", "Gear"]) {
    await openTab(page, tab);
    await check(tab);
  }
  await button(page, "Rations ×4").tap();
  await seesRow(page, "Drop all 4");
  await check("an item's panel");
});

atTable("a typed list is previewed and added, and a torch is lit in one tap", async ({ page, table }) => {
  await openTab(page, "Add");
  await page.getByLabel("Gear to add").fill("chalk, 2 torc");
  await page.getByRole("button", { name: "Torch", exact: true }).tap();
  await sees(page, /Isolde: .* → /);
  assert.equal(table.count("Isolde", "Torch"), 0);
  await button(page, "Add it").tap();
  await seesRow(page, "Undo");
  assert.equal(table.count("Isolde", "Torch"), 2);
  assert.equal(await page.getByLabel("Gear to add").inputValue(), "");
  await openTab(page, "Gear");
  await button(page, "Light Torch").tap();
  await seesRow(page, "Douse Torch");
});

atTable("part of a stack is given, with before and after", async ({ page, table }) => {
  const had = table.count("Bess", "Rations");
  await button(page, "Rations ×4").tap();
  await button(page, "Fewer").tap();
  await button(page, "Give").tap();
  await seesRow(page, /^Bess 3 /);
  await sees(page, /^Isolde: .* → /);
  await button(page, /^Bess 3 Bess: .* → /).tap();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.deepEqual([table.count("Isolde", "Rations"), table.count("Bess", "Rations")], [1, had + 3]);
});

atTable("one tap uses a thing, and one undoes that", async ({ page, table }) => {
  await button(page, "Use Rations").tap();
  await seesRow(page, "Rations ×3");
  await button(page, "Undo").tap();
  await seesRow(page, "Rations ×4");
  assert.equal(table.count("Isolde", "Rations"), 4);
});

atTable("hit points, counters, the purse and a shop", async ({ page, table }) => {
  table.gm("counter", "Isolde", "Spells", "2");
  await openTab(page, "Status");
  await button(page, "Spend one: Spells").tap();
  await page.locator("main").getByText("1 of 2").waitFor();
  await button(page, "Damage or heal").tap();
  await page.getByLabel("Points", { exact: true }).fill("3");
  await page.getByRole("dialog").getByRole("button", { name: /^Damage/ }).tap();
  await page.locator("header").getByText("4/7 hp").waitFor();
  await button(page, "Pay").tap();
  await page.getByLabel("Amount").fill("2 gp");
  await button(page, "Pay to Pip").tap();
  await page.locator("main").getByText("29 gp 12 sp", { exact: true }).waitFor();
  await openTab(page, "Places");
  await button(page, /^Rufus/).tap();
  await seesRow(page, /^Sack \d+ .p$/);
  await button(page, /^Torch/).tap();
  await button(page, /^Buy 1/).tap();
  await seesRow(page, "Torch ×19");
  assert.equal(table.count("Isolde", "Torch"), 1);
});

atTable("the GM's change arrives, and leaves typing, the scroll and a panel alone", async ({ page, table }) => {
  await openTab(page, "Add");
  await page.getByLabel("Gear to add").pressSequentially("3 tches");
  for (let left = 0; left < 4; left++) await page.keyboard.press("ArrowLeft");
  table.gm("damage", "Isolde", "2");
  await page.locator("header").getByText("5/7 hp").waitFor();
  await sees(page, "[GM]");
  await page.keyboard.type("or");
  assert.equal(await page.getByLabel("Gear to add").inputValue(), "3 torches");

  await openTab(page, "Gear");
  await button(page, "gp ×31").tap();
  await page.getByLabel("How many").fill("1");
  const scroll = () => page.locator("main").evaluate((main) => main.scrollTop);
  const scrolled = await scroll();
  assert.ok(scrolled > 0);
  table.gm("damage", "Isolde", "1");
  await page.locator("header").getByText("4/7 hp").waitFor();
  await page.keyboard.type("2");
  await seesRow(page, "Drop 12");
  assert.equal(await scroll(), scrolled);
});

atTable("a sleeping phone gives its stream up, and catches up on waking", async ({ page, table }) => {
  const closed = page.waitForEvent("requestfailed", (one) => one.url().endsWith("/events"));
  await setHidden(page, true);
  await closed;
  table.gm("add", "Isolde", "Chalk");
  assert.equal(await button(page, "Chalk").count(), 0);
  await setHidden(page, false);
  await seesRow(page, "Chalk");
});

atTable("a stream that falls silent is opened again", async ({ page }) => {
  await page.clock.install();
  await page.reload();
  await sees(page, "Spellbook");
  const opened = page.waitForRequest(/events$/);
  await page.clock.runFor(14_000);
  assert.equal((await (await opened).response()).status(), 200);
});

atTable("a change whose answer is lost is sent again, and counts once", async ({ page, table }) => {
  const ids = [];
  await page.route("**/change", async (route) => {
    const { id } = route.request().postDataJSON();
    if (ids.push(id) > 1) return route.continue();
    const url = route.request().url().replace("table.test", "127.0.0.1");
    await route.fetch({ url, headers: { "content-type": "application/json" } });
    await seesRow(page, "Rations ×3");
    return route.abort();
  });
  await button(page, "Use Rations").tap();
  await seesRow(page, "Undo");
  assert.deepEqual(ids, [ids[0], ids[0]]);
  assert.equal(table.count("Isolde", "Rations"), 3);
});

atTable("while the host is off the sheet is marked as old, and play goes on after", async ({ page, table }) => {
  await table.stop();
  await sees(page, "Old sheet. The host cannot be reached.");
  await button(page, "Use Rations").tap();
  await sees(page, "Nothing was changed.");
  await table.start();
  await page.getByRole("alert").waitFor({ state: "detached" });
  await button(page, "Use Rations").tap();
  await seesRow(page, "Undo");
  assert.equal(table.count("Isolde", "Rations"), 3);
});

atTable("a revoked link says so, and keeps the last sheet", async ({ page, table }) => {
  table.gm("invite", "Isolde", "--revoke");
  await sees(page, "Old sheet. This link no longer works.");
  await sees(page, "Spellbook");
});

atTable("names and notes full of markup stay text", async ({ page, table }) => {
  const markup = "<img src=x onerror=alert(1)><b>&amp;";
  table.gm("set", "Isolde/Quill", `name=${markup}`, "note=<script>alert(2)</script>");
  table.gm("set", "Isolde", `name=<i>${markup}`);
  await page.locator("h1").getByText(`<i>${markup}`).waitFor();
  await button(page, markup).tap();
  await page.getByRole("dialog").getByText("<script>alert(2)</script>").waitFor();
  assert.equal(await page.locator("body img, body i, body script").count(), 0);
});

atTable(
  "a player with two characters switches between them, and only looks at others",
  async ({ page, table }) => {
    await page.getByLabel("Playing as").selectOption({ label: "Pip" });
    await openTab(page, "Add");
    await page.getByLabel("Gear to add").fill("ink");
    await button(page, "Add it").tap();
    await seesRow(page, "Undo");
    assert.equal(table.count("Pip", "Ink"), 1);
    await openTab(page, "Party");
    await button(page, /^Blutar/).tap();
    await button(page, /^Backpack/).tap();
    await sees(page, "Blutar is not yours to change.");
  },
  "Isolde,Pip",
);

atTable("a roll, a spell and a condition off each take two taps, and the fight's order shows", async ({ page, table }) => {
  table.gm("prepare", "Isolde", "1: sleep");
  table.gm("condition", "Isolde", "blessed");
  await openTab(page, "Character");
  await button(page, "Roll Saves Spell").tap();
  await sees(page, /Isolde, Spell save: /);
  assert.equal(await button(page, /^Advantage/).count(), 0);
  await button(page, "Cast Sleep").tap();
  await sees(page, "Isolde cast Sleep");
  await button(page, "End Blessed").tap();
  await sees(page, "Blessed ended");
  await button(page, "Dice…").tap();
  await page.getByRole("dialog").getByRole("textbox").fill("2d1+5");
  await button(page, "Roll 2d1+5").tap();
  await sees(page, "Isolde rolled 7");
  table.gm("new", "Ogre", "foe", "hd=4");
  table.gm("fight");
  await openTab(page, "Party");
  await page.locator("section", { hasText: "Round 1" }).getByText("unhurt").waitFor();

  table.gm("rules", "5e");
  await openTab(page, "Character");
  await button(page, /^Advantage/).tap();
  await button(page, "Roll Saves Dex").tap();
  await sees(page, /with advantage/);
});
