// What the whole table may see: one function for each kind of view.

import { button, h, spoken } from "./dom.js";
import { playingCard, qrCode, star, swapArrows, verdict } from "./pictures.js";
import { replay, shelves } from "./shelves.js";

const SHEETS_ABREAST = 3;
const REASONS_ON_A_SCREEN = 4;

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

/** With `pick`, a sheet that has answers can be called up. */
export function totals(sheets, shown, label = "Points this round", pick = null) {
  function chip(sheet) {
    const words = [`${sheet.who} `, h("b", sheet.points), sheet.note && h("small", ` (${sheet.note})`)];
    const face = pick && sheet.answers.length ? button("", words, () => pick(sheet.who)) : words;
    return h("li", { "aria-current": sheet === shown && "true" }, face);
  }
  return sheets.length > 0 && h("ul.chips", { "aria-label": label }, sheets.map(chip));
}

function standing({ who, points: count, leading, note }, best) {
  const bar = h("span.bar");
  bar.style.setProperty("--share", Math.max(count, 0) / Math.max(best, 1));
  const crown = h("span.crown", leading && [star(), spoken("Leading: ")]);
  return h(leading ? "li.leading" : "li", crown, h("span.who", `${who} `, note && h("small", `${note} `)), bar, h("b", count));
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

  // Only a few marked sheets can be large enough to read. The others can be called up.
  SceneReveal(view, spotlight, pick) {
    const marked = view.sheets.filter((sheet) => sheet.answers.length), areFew = marked.length <= SHEETS_ABREAST;
    const shown = areFew ? marked : [marked.find((sheet) => sheet.who === spotlight) ?? marked[0]];
    return [
      eyebrow(view.title),
      h("div.beside", lines(view.lines), shown.map((sheet) => markedSheet(sheet))),
      view.sheets.length > shown.length && totals(view.sheets, !areFew && shown[0], undefined, !areFew && pick),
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

  // A phone can scroll through every reason. The shared screen, which has a spotlight, may have room only for some.
  GridReveal(view, spotlight) {
    const cell = (card, number) => view.touched.includes(number)
      ? h("div.touched", playingCard(card, number), spoken(" chosen"))
      : h("div", playingCard(card, number));
    const hasRoom = spotlight === undefined || view.sheets.length <= REASONS_ON_A_SCREEN;
    const explained = view.sheets.filter((sheet) => hasRoom || sheet.points < 0 || sheet === view.sheets.at(-1));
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

export const draw = (view, spotlight, pick) => h(`div.view.${view.kind}`, VIEWS[view.kind](view, spotlight, pick));

export const notice = (title, ...texts) => ({ kind: "Notice", title, lines: texts });
