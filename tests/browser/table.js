// A real host on loopback with the example party, and a real browser to reach it with.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

const TARGET = process.env.CARGO_TARGET_DIR ?? join(import.meta.dirname, "../../target");
const BINARY = resolve(TARGET, "debug/packmule");
/** A browser trusts localhost as it does not trust a home network, so the page gets another name. */
const HOST_NAME = "table.test";

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    args: [`--host-resolver-rules=MAP ${HOST_NAME} 127.0.0.1, MAP * ~NOTFOUND`, "--no-proxy-server", "--disable-quic"],
  });
}

export class Table {
  #home = mkdtempSync(join(tmpdir(), "packmule-"));
  #party = ["--party", join(this.#home, "party")];
  #options = { env: { HOME: this.#home }, cwd: this.#home, encoding: "utf8" };
  #host;
  port = 0;

  static async open() {
    const table = new Table();
    table.gm("init", "--example");
    await table.start();
    return table;
  }

  gm(...words) {
    return execFileSync(BINARY, [...this.#party, ...words], this.#options);
  }

  /** After a stop, it takes the same port again. */
  async start() {
    const words = [...this.#party, "host", "--json", "--listen", `127.0.0.1:${this.port}`];
    this.#host = spawn(BINARY, words, { ...this.#options, stdio: ["ignore", "pipe", "inherit"] });
    const [line] = await once(createInterface(this.#host.stdout), "line");
    this.port = new URL(JSON.parse(line).url).port;
  }

  async stop() {
    if (this.#host.kill("SIGKILL")) await once(this.#host, "exit");
  }

  async close() {
    await this.stop();
    rmSync(this.#home, { recursive: true });
  }

  invite(who) {
    return JSON.parse(this.gm("invite", who, "--json")).link.replace("127.0.0.1", HOST_NAME);
  }

  /** How many pieces of that name a carrier has, by the GM's own files. */
  count(who, name) {
    const within = (items) =>
      items.reduce((sum, item) => sum + (item.name === name ? item.count : 0) + within(item.contents), 0);
    return within(JSON.parse(this.gm("show", "--json")).carriers.find((one) => one.name === who).items);
  }
}

export const button = (page, name) => page.getByRole("button", { name });
export const openTab = (page, name) => page.locator("nav").getByRole("button", { name }).click();
