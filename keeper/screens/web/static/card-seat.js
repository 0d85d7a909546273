// One player's MemoRandom. keeper, not the page, decides what is allowed.

import { button, h, spoken } from "./dom.js";
import { playingCard } from "./pictures.js";
import { settle } from "./steady.js";
import { grid, heading } from "./views.js";

/** Another player's news hands this seat a new view, and must not undo a claim that is half chosen. */
export function cardSeat(view, seat, _handed, before) {
  const body = h("div.table");
  const prompt = h("p.prompt", { "aria-live": "polite" });
  const controls = h("div.controls");
  const fields = h("fieldset", { "aria-label": "Your cards and moves" }, body, prompt, controls);
  const made = view.claim?.made;
  let choice = view.claim && before?.made === made ? before.choice() : { cells: [] };

  /** Redraws, keeping the keyboard's place, or else moving it to `next`. */
  function choose(change, next) {
    const place = document.activeElement.dataset?.place;
    if ("changing" in change) seat.send("busy", { busy: change.changing });
    choice = { ...choice, ...change };
    const isClaiming = view.claim && (!made || choice.changing);
    node.classList.toggle("claiming", Boolean(isClaiming));
    body.replaceChildren(isClaiming ? claimGrid(view, choice, choose) : moveGrid(view, choice, choose),
      handCards(view, choice, choose));
    const [words, ...buttons] = isClaiming ? claiming(view.claim, choice, choose, send)
      : made ? claimed(made, choose)
      : choice.move ? moving(choice, choose, send) : ["", ...moveButtons(view.moves, choose, send)];
    prompt.replaceChildren(...[words].flat());
    controls.replaceChildren(...buttons.filter(Boolean));
    if (next) settle(controls);
    node.querySelector(next ?? `[data-place="${place}"]`)?.focus({ preventScroll: true });
  }

  async function send(label, numbers = []) {
    if ((await seat.move(label, numbers)) && label === made) choose({ changing: false });
  }

  const lines = h("div.news", view.lines.map((line) => h("p.note", line)));
  const node = h(view.rows.flat().some(Boolean) ? "div.view.seat" : "div.view.seat.compact", heading(view.title, ".eyebrow"), lines, fields);
  choose({});
  return { node, made, choice: () => choice, update: (state) => (fields.disabled = state.controls.aside) };
}

const toggle = (selector, place, label, pressed, onclick) =>
  button(selector, label, onclick, { "aria-pressed": String(pressed), "data-place": place });

/** With no `tap`, the cards can only be looked at. */
function gridCards(view, marked, tap) {
  const cell = (card, number) => {
    const face = [spoken("Grid card "), playingCard(card, number)];
    if (tap) return toggle(".pick", `grid-${number}`, face, marked.includes(number), () => tap(number));
    return h(marked.includes(number) ? "div.touched" : "div", face);
  };
  return h("section", { "aria-label": "The grid" }, grid(view.rows, cell));
}

function moveGrid(view, { move, cells }, choose) {
  const most = move?.grid_cards[1];
  const tap = (number) => choose({
    cells: cells.includes(number) ? cells.filter((cell) => cell !== number) : [...cells, number].slice(-most),
  });
  const claimedLine = view.claim?.lines.find(({ name }) => view.claim.made.endsWith(` the ${name}`));
  return gridCards(view, claimedLine?.cards ?? cells, most && tap);
}

/** Any two cards that share a line choose it. */
function claimGrid(view, { cells, line }, choose) {
  function tap(number) {
    if (line?.cards.includes(number) && !cells.includes(number)) return choose({ cells: [...cells, number] });
    const [first] = line ? [] : cells;
    const through = ({ cards }) => first !== number && cards.includes(first) && cards.includes(number);
    const chosen = view.claim.lines.find(through);
    choose({ line: chosen, cells: chosen ? [first, number] : first === number ? [] : [number] });
  }
  return gridCards(view, line?.cards ?? cells, tap);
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
  move.phrase === "done" ? button(".primary.wide", move.label, () => send(move.label))
    : button(".move", [h("b", move.label), h("small", ` ${move.hint}`)],
      () => choose({ move, cells: [], held: null }, ".pick, .primary")));

function moving({ move, cells, held }, choose, send) {
  const [fewest, most] = move.grid_cards;
  const count = `${fewest === most ? "" : "up to "}${most} ${most === 1 ? "card" : "cards"}`;
  const words = most ? `Tap ${count} in the grid${move.hand_card ? ", and one in your hand" : ""}.` : "Are you sure?";
  const ready = cells.length >= fewest && (held || !move.hand_card);
  return [
    cells.length > 2 ? `In this order: ${cells.join(", ")}.` : words,
    button("", "Back", () => choose({ move: null, cells: [], held: null }, ".move")),
    button(".primary", move.label, () => send(move.label, held ? [...cells, held] : cells), { disabled: !ready }),
  ];
}

function claiming(claim, { rank, line }, choose, send) {
  const phrase = rank && line && `${rank} on the ${line.name}`;
  const ranks = claim.ranks.map((each, index) =>
    toggle("", `rank-${index}`, each, each === rank, () => choose({ rank: each })));
  const style = claim.may_pass || claim.made ? ".primary" : ".primary.wide";
  return [
    phrase ? [spoken(`Your set is ${phrase}. `), "Now tap Claim."] : line ? "Now tap what your set shares." : "Tap two cards of your line.",
    h("div.options.wide", { role: "group", "aria-label": "What the set shares" }, ranks),
    claim.made && button("", "Back", () => choose({ changing: false }, ".controls button")),
    claim.may_pass && button("", "Pass", () => send("pass")),
    button(style, "Claim", () => send(phrase), { disabled: !phrase }),
  ];
}

const claimed = (made, choose) => [
  made === "pass" ? "You have passed." : `You have claimed ${made}.`,
  button(".wide", "Change my claim", () => choose({ changing: true }, ".pick")),
];
