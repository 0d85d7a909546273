// One player's MemoRandom. The buttons only send phrases: keeper decides what is allowed.

import { button, h, spoken } from "./dom.js";
import { playingCard } from "./pictures.js";
import { grid, heading } from "./views.js";

const AGAIN_MS = 1500;

export function cardSeat(view, seat) {
  const body = h("div.table");
  const prompt = h("p.prompt", { "aria-live": "polite" });
  const controls = h("div.controls");
  let choice = { cells: [] };
  let sentAt = -Infinity;

  /** Redraws, keeping the keyboard's place, or else moving it to `next`. */
  function choose(change, next) {
    const place = document.activeElement.dataset?.place;
    choice = { ...choice, ...change };
    body.replaceChildren(gridCards(view, choice, choose), handCards(view, choice, choose));
    const [words, ...buttons] = view.claim ? claiming(view.claim, choice, choose, send)
      : choice.move ? moving(choice, choose, send) : ["", ...moveButtons(view.moves, choose, send)];
    prompt.textContent = words;
    controls.replaceChildren(...buttons.filter(Boolean));
    node.querySelector(next ?? `[data-place="${place}"]`)?.focus();
  }

  async function send(phrase) {
    if (performance.now() - sentAt < AGAIN_MS) return;
    sentAt = performance.now();
    await seat.say(phrase);
  }

  const lines = view.lines.map((line) => h("p.note", line));
  const node = h("div.view.seat", heading(view.title, ".eyebrow"), lines, body, prompt, controls);
  choose({});
  return { node };
}

const toggle = (selector, place, label, pressed, onclick) =>
  button(selector, label, onclick, { "aria-pressed": String(pressed), "data-place": place });

function gridCards(view, { move, cells, line }, choose) {
  const most = move?.grid_cards[1];
  const tap = (number) => choose({
    cells: cells.includes(number) ? cells.filter((cell) => cell !== number) : [...cells, number].slice(-most),
  });
  const cell = (card, number) => {
    const face = [spoken("Grid card "), playingCard(card, number)];
    if (most) return toggle(".pick", `grid-${number}`, face, cells.includes(number), () => tap(number));
    return h(line?.cards.includes(number) ? "div.touched" : "div", face);
  };
  return h("section", { "aria-label": "The grid" }, grid(view.rows, cell));
}

function handCards(view, { move, held }, choose) {
  const cards = view.hand.map((card, index) => {
    const number = index + 1, face = [spoken("Your card "), playingCard(card, number)];
    if (!move?.hand_card) return h("div", face);
    return toggle(".pick", `hand-${number}`, face, held === number, () => choose({ held: number }));
  });
  return h("section.hand", { hidden: !cards.length }, h("h2", "Your hand"), cards);
}

const moveButtons = (moves, choose, send) => moves.map((move) =>
  move.phrase === "done" ? button(".primary.wide", move.label, () => send(move.phrase))
    : button(".move", [h("b", move.label), h("small", ` ${move.hint}`)],
      () => choose({ move, cells: [], held: null }, ".pick, .primary")));

function moving({ move, cells, held }, choose, send) {
  const [fewest, most] = move.grid_cards;
  const count = `${fewest === most ? "" : "up to "}${most} ${most === 1 ? "card" : "cards"}`;
  const words = most ? `Tap ${count} in the grid${move.hand_card ? ", and one in your hand" : ""}.` : "Are you sure?";
  const ready = cells.length >= fewest && (held || !move.hand_card);
  const phrase = [move.phrase, ...cells, ...(held ? ["hand", held] : [])].join(" ");
  return [
    cells.length > 2 ? `In this order: ${cells.join(", ")}.` : words,
    button("", "Back", () => choose({ move: null, cells: [], held: null }, ".move")),
    button(".primary", move.label, () => send(phrase), { disabled: !ready }),
  ];
}

function claiming(claim, { rank, line }, choose, send) {
  const group = (label, options) => h("div.options.wide", { role: "group", "aria-label": label }, options);
  const phrase = rank && line && `${rank} on the ${line.name}`;
  return [
    "Choose what your set shares, and its line.",
    group("What the set shares", claim.ranks.map((each, index) =>
      toggle("", `rank-${index}`, each, each === rank, () => choose({ rank: each })))),
    group("Its line", claim.lines.map((each, index) =>
      toggle("", `line-${index}`, each.name, each === line, () => choose({ line: each })))),
    button(".primary.wide", phrase ? `Claim ${phrase}` : "Claim", () => send(phrase), { disabled: !phrase }),
    claim.may_pass && button(".wide", "Pass", () => send("pass")),
  ];
}
