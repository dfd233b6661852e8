// Talks to the host: questions, changes and the stream of events.

/** @import { Change, Done, News } from "./types.js" */

/** The host's heartbeat comes every five seconds, so a longer silence is a dead connection. */
const SILENCE_MS = 12_000;
const ANSWER_MS = 6_000;
const RETRY_MS = 1_000;

/** The host has answered, and nothing has changed. */
export class Refused extends Error {}
export class Revoked extends Refused {}

/** @param {string} route It is relative to this script, which is under the player's link. */
const address = (route) => new URL(route, import.meta.url);

/** @param {string} route @param {unknown} body */
async function post(route, body) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), ANSWER_MS);
  try {
    const response = await fetch(address(route), {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
      signal: abort.signal,
    });
    if (response.status === 404) throw new Revoked("This link no longer works. Ask the GM for a new one.");
    if (response.status >= 500 || [408, 429].includes(response.status)) throw new Error("No answer yet.");
    const answer = await response.json();
    if (!response.ok) throw new Refused(answer.message);
    return answer;
  } finally {
    clearTimeout(timer);
  }
}

/** @param {object} question */
export const ask = (question) => post("ask", question);

/**
 * Sends a change until it is answered. Every try has the same id, so it is applied once.
 * @param {Change} change
 * @param {() => void} onSilence
 * @returns {Promise<Done>}
 */
export async function send(change, onSilence) {
  // `crypto.randomUUID` needs a secure context, which a home network is not.
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  for (;;) {
    try {
      return await post("../change", { id, change });
    } catch (error) {
      if (error instanceof Refused) throw error;
      onSilence();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/**
 * Keeps one stream open while the page is in sight. A browser allows a host only six connections,
 * so a hidden tab gives its own up.
 * @param {(news: News[]) => void} onChange It is called on connecting too.
 * @param {() => void} onLost
 */
export function follow(onChange, onLost) {
  /** @type {EventSource | undefined} */
  let stream;
  let timer = 0;

  function close() {
    stream?.close();
    clearTimeout(timer);
  }
  function lose() {
    close();
    onLost();
    timer = setTimeout(open, RETRY_MS);
  }
  function open() {
    close();
    if (document.hidden) return;
    stream = new EventSource(address("events"));
    stream.onerror = lose;
    timer = setTimeout(lose, ANSWER_MS);
    stream.onmessage = ({ data }) => {
      clearTimeout(timer);
      timer = setTimeout(lose, SILENCE_MS);
      const { news } = JSON.parse(data);
      if (news) onChange(news);
    };
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("pageshow", (event) => event.persisted && open());
  addEventListener("online", open);
  addEventListener("pagehide", close);
  open();
}
