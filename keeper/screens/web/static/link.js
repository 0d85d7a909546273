// Talking to keeper. It answers a request to follow within five seconds, news or no news.

const PATIENCE_MS = 8000;
const UPLOAD_PATIENCE_MS = 60000;
const RETRY_MS = 1000;

export class Refusal extends Error {
  constructor(status, { error, reason }) {
    super(error);
    Object.assign(this, { status, reason });
  }
}

export const wordsFor = (error) =>
  error instanceof Refusal ? error.message : "That did not reach keeper. Check the Wi-Fi and try again.";

export const pause = (ms) => new Promise((wake) => setTimeout(wake, ms));

export async function ask(path, credential, body) {
  const sound = body instanceof Blob;
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), sound ? UPLOAD_PATIENCE_MS : PATIENCE_MS);
  try {
    const reply = await fetch(path, {
      method: body ? "POST" : "GET",
      headers: credential ? { Authorization: `Bearer ${credential}` } : {},
      body: sound ? body : JSON.stringify(body),
      signal: stop.signal,
    });
    const fields = await reply.json();
    if (!reply.ok) throw new Refusal(reply.status, fields);
    return fields;
  } finally {
    clearTimeout(timer);
  }
}

/** Calls `onState` with each new state, and returns the refusal that ends it. */
export async function follow(path, credential, onState, onLost) {
  for (let after = ""; ; ) {
    try {
      const state = await ask(`${path}?after=${after}`, credential);
      after = state.version;
      onState(state);
      if (state.over) await pause(2 * RETRY_MS);
    } catch (error) {
      if (error.reason) return error;
      after = "";
      onLost(error instanceof Refusal ? error.message : "Out of touch with keeper. Trying again…");
      await pause(RETRY_MS);
    }
  }
}

export const codeIn = (text) => text.replace(/[^a-z0-9]/gi, "").toUpperCase();

/** What survives a reload. A browser that forbids storage still plays, until it reloads. */
export const kept = {
  get(name) {
    try {
      return JSON.parse(localStorage.getItem(`keeper-1-${name}`));
    } catch {
      return null;
    }
  },
  set(name, value) {
    try {
      localStorage.setItem(`keeper-1-${name}`, JSON.stringify(value));
    } catch {
      // See above.
    }
  },
};
