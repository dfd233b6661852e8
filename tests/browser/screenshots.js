// `npm run screenshots` remakes docs/phone.png, and puts every tab in target/screenshots to be looked at.

import { mkdirSync } from "node:fs";
import { join } from "node:path";

import { PHONE, Table, button, launch, openTab } from "./table.js";

const ROOT = join(import.meta.dirname, "../..");
const FOLDER = join(ROOT, "target/screenshots");

const browser = await launch();
const table = await Table.open();

async function sideBySide(pictures, path) {
  const page = await browser.newPage({ viewport: { width: pictures.length * 412 - 20, height: 846 } });
  const style = "border: 1px solid #888; border-radius: 22px";
  const images = pictures.map((png) => `<img style="${style}" src="data:image/png;base64,${png.toString("base64")}">`);
  await page.setContent(`<body style="margin: 0; display: flex; gap: 20px">${images.join("")}`);
  await page.screenshot({ path, omitBackground: true });
}

/** Returns a picture of each tab and each panel, the gear first. */
async function tour(options) {
  const page = await browser.newPage({ ...options, reducedMotion: "reduce" });
  const pictures = [];
  const shoot = async () => {
    await page.waitForTimeout(500);
    pictures.push(await page.screenshot());
  };
  await page.goto(table.invite("Isolde"));
  await button(page, "Rations ×4").waitFor();
  await shoot();
  await button(page, "Rations ×4").click();
  await shoot();
  await button(page, "Give").click();
  await shoot();
  await button(page, "Close").click();
  await openTab(page, "Add");
  await page.getByLabel("Gear to add").fill("6 torches, rope, sp");
  await shoot();
  await openTab(page, "Status");
  await button(page, "Spend one: Spells 1").click();
  await shoot();
  await button(page, "Undo").click();
  await button(page, "Damage or heal").click();
  await page.getByLabel("Points", { exact: true }).fill("3");
  await shoot();
  await button(page, "Close").click();
  for (const tab of ["Character", "Party", "Places"]) {
    await openTab(page, tab);
    await shoot();
  }
  await button(page, /^Rufus/).click();
  await shoot();
  await page.close();
  return pictures;
}

try {
  mkdirSync(FOLDER, { recursive: true });
  const gear = [];
  for (const colorScheme of ["dark", "light"]) {
    const pictures = await tour({ ...PHONE, colorScheme });
    gear.push(pictures[0]);
    await sideBySide(pictures.slice(0, 5), join(FOLDER, `${colorScheme}-1.png`));
    await sideBySide(pictures.slice(5), join(FOLDER, `${colorScheme}-2.png`));
  }
  await sideBySide(gear, join(ROOT, "docs/phone.png"));
  const laptop = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await laptop.goto(table.invite("Blutar,Hob"));
  await laptop.locator("h1").waitFor();
  await laptop.screenshot({ path: join(FOLDER, "laptop.png") });
} finally {
  await browser.close();
  await table.close();
}
