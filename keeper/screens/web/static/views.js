// What the whole table may see: one function for each kind of view.

import { h, spoken } from "./dom.js";
import { playingCard, qrCode, star, swapArrows, verdict } from "./pictures.js";
import { replay, shelves } from "./shelves.js";

export const heading = (words, style = "") => h(`h1${style}`, { tabindex: -1 }, words);
const eyebrow = (words) => heading(words, ".eyebrow");
const points = (count) => `${count} ${Math.abs(count) === 1 ? "point" : "points"}`;

const lines = (texts, current = null) =>
  h("ol.card.lines", texts.map((text, index) =>
    h("li", { "aria-current": index === current && "true" }, h("span", text))));

export function grid(rows, cell) {
  const node = h("div.grid", rows.flat().map((card, index) => cell(card, index + 1)));
  node.style.setProperty("--side", rows.length);
  return node;
}

/** The reason for a word-perfect answer is only its line again. */
const adds = (reason, text) => reason && !text.toLowerCase().includes(reason.toLowerCase().replace(/^the /, ""));

const reasonFor = ({ text, reason }) => adds(reason, text) && h("small", ` ${reason}`);

function markedSheet({ who, points: count, answers }, appeal = () => null) {
  const answer = (each) =>
    h("li", verdict(each.verdict), h("div", h("span", each.text || "blank"), reasonFor(each), appeal(each)));
  return h("section.marked", h("h2", h("span", who), h("b", ` ${points(count)}`)), h("ul", answers.map(answer)));
}

function markedRow({ who, points: count, answers }) {
  const answer = ({ text, verdict: name, reason }) =>
    h("span.cell", verdict(name), h("span", text || "–"), spoken(` ${reason} `));
  return h("li", h("span.who", `${who} `), answers.map(answer), h("b", count, spoken(" points")));
}

export const ownSheet = (sheet, appeal) => h("div.view", eyebrow("Your sheet"), markedSheet(sheet, appeal));

/** In the order of the claims, which begins with the caller. */
function players({ sheets, hands }, explained) {
  const names = [...new Set([...sheets, ...hands].map(({ who }) => who))];
  function player(who) {
    const sheet = sheets.find((each) => each.who === who), claim = sheet?.answers[0];
    const cards = hands.find((each) => each.who === who)?.cards ?? [];
    return h("li", claim && verdict(claim.verdict),
      h("div.who", h("b", `${who} `), claim && h("span", claim.text), claim && explained.includes(sheet) && reasonFor(claim)),
      h("span.held", cards.map((card) => playingCard(card))), sheet && h("b.gain", sheet.points, spoken(" points")));
  }
  return names.length > 0 && h(names.length > 6 ? "ol.claims.many" : "ol.claims", names.map(player));
}

export const totals = (sheets, shown, label = "Points this round") =>
  sheets.length > 0 && h("ul.chips", { "aria-label": label }, sheets.map((sheet) =>
    h("li", { "aria-current": sheet === shown && "true" }, `${sheet.who} `, h("b", sheet.points))));

function standing({ who, points: count, leading }, best) {
  const bar = h("span.bar");
  bar.style.setProperty("--share", Math.max(count, 0) / Math.max(best, 1));
  const crown = h("span.crown", leading && [star(), spoken("Leading: ")]);
  return h(leading ? "li.leading" : "li", crown, h("span.who", `${who} `), bar, h("b", count));
}

const VIEWS = {
  Notice: (view) => [
    heading(view.title, ".huge"),
    !view.asks && view.lines.length > 0 && h("ul.points", view.lines.map((line) => h("li", line))),
  ],

  OpenScene: (view) => [eyebrow(view.title), lines(view.lines, view.current)],

  OpenShelves: (view) => [eyebrow(view.title), shelves(view.shelves)],

  Update: (view) => [
    eyebrow(`Update ${view.number}`),
    h("p.swap", spoken("Swap shelves "), h("b", view.first), swapArrows(), spoken(" and "), h("b", view.second)),
  ],

  Dictation: (view) => [
    eyebrow(view.who),
    view.shelves ? shelves(view.entries)
      : view.entries.length ? lines(view.entries) : h("p.aside", "Your answers will appear here."),
  ],

  // Only one marked sheet can be large enough to read.
  SceneReveal(view, spotlight) {
    const marked = view.sheets.filter((sheet) => sheet.answers.length);
    const shown = marked.find((sheet) => sheet.who === spotlight) ?? marked[0];
    return [
      eyebrow(view.title),
      h("div.beside", lines(view.lines), shown && markedSheet(shown)),
      (view.sheets.length > 1 || !shown) && totals(view.sheets, shown),
    ];
  },

  ShelvesReveal(view) {
    const marked = view.sheets.filter((sheet) => sheet.answers.length);
    return [
      eyebrow(view.title),
      h("div.beside", view.still ? shelves(view.final) : replay(view), marked.length > 0 && h("ul.rows", marked.map(markedRow))),
      totals(view.sheets.filter((sheet) => !sheet.answers.length)),
    ];
  },

  // A phone can scroll through every reason. The shared screen, which has a spotlight, has room for the latest.
  GridReveal(view, spotlight) {
    const cell = (card, number) => view.touched.includes(number)
      ? h("div.touched", playingCard(card, number), spoken(" chosen"))
      : h("div", playingCard(card, number));
    const explained = spotlight === undefined ? view.sheets : view.sheets.slice(-1);
    return [eyebrow(view.title), h("div.beside", grid(view.rows, cell), players(view, explained))];
  },

  Scores(view) {
    const best = Math.max(...view.standings.map((each) => each.points));
    const style = view.standings.length > 6 ? "ol.standings.many" : "ol.standings";
    const list = h(style, view.standings.map((each) => standing(each, best)));
    list.style.setProperty("--rows", Math.ceil(view.standings.length / 2));
    return [
      view.final ? heading(view.title, ".large") : eyebrow(view.title),
      list,
      view.note && h("p.aside", view.note),
    ];
  },

  Invitation: (view) => [
    h("div.beside.invitation", qrCode(view.qr), h("div",
      heading("Join on your phone", ".large"),
      h("p", "Scan the square, or open ", h("b.address", view.address), " and give this code:"),
      h("p.code", view.code),
      h("p.aside", "Your browser will warn about keeper’s home-made certificate. ",
        "Choose Advanced, or Show Details, and go on."))),
    view.joined.length > 0 && h("ul.chips", { "aria-label": "Joined" }, view.joined.map((name) => h("li", name))),
  ],
};

export const draw = (view, spotlight) => h(`div.view.${view.kind}`, VIEWS[view.kind](view, spotlight));

export const notice = (title, ...texts) => ({ kind: "Notice", title, lines: texts });
