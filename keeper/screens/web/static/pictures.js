// Drawings. Each sits beside its name, so none is the only cue.

import { h, spoken, svg } from "./dom.js";

const OBJECTS = {
  bell: "M32 4a4 4 0 0 0-4 4v2c-9 2-14 9-14 19 0 11-3 14-7 18v3h50v-3c-4-4-7-7-7-18 0-10-5-17-14-19V8a4 4 0 0 0-4-4zM24 53a8 7 0 0 0 16 0z",
  key: "M17 17a15 15 0 1 0 14 20h9v9h7v-9h4v12h7V37h4V27H31a15 15 0 0 0-14-10zm-2 9a6 6 0 1 1 0 12 6 6 0 0 1 0-12z",
  leaf: "M58 5C28 5 9 16 9 36c0 4 1 8 3 11 7-12 16-20 29-26C26 31 14 43 6 58l5 2 6-9c4 2 8 3 12 3C49 54 58 34 58 5z",
  cup: "M7 13h42v5h3a11 11 0 0 1 0 22h-5c-3 7-9 11-16 11h-6C15 51 7 43 7 33zm42 11v10h3a5 5 0 0 0 0-10zM4 54h50c0 3-3 5-6 5H10c-3 0-6-2-6-5z",
  star: "M32 3l9 19 21 3-15 15 3 21-18-10-18 10 3-21L2 25l21-3z",
};
const SHAPES = {
  circle: "M32 4a28 28 0 1 0 0 56 28 28 0 0 0 0-56z",
  square: "M7 7h50v50H7z",
  triangle: "M32 6l29 52H3z",
  wild: OBJECTS.star,
};
const VERDICTS = {
  right: "M24 43L11 30l-7 7 20 19 36-39-7-7z",
  borderline: "M4 22c20-22 36 12 56-10v11C40 45 24 11 4 33zM4 43c20-22 36 12 56-10v11C40 66 24 32 4 54z",
  wrong: "M15 8l17 17L49 8l7 7-17 17 17 17-7 7-17-17-17 17-7-7 17-17L8 15z",
};
const SWAP = "M46 4l17 15-17 15V24H6V14h40zM18 30L1 45l17 15V50h40V40H18z";

const picture = (path, name = "") =>
  svg("svg", { viewBox: "0 0 64 64", class: `picture ${name}`, "aria-hidden": "true" },
    svg("path", { d: path, "fill-rule": "evenodd" }));

export const star = () => picture(OBJECTS.star);
export const swapArrows = () => picture(SWAP);
export const thing = (name) => [Object.hasOwn(OBJECTS, name) && picture(OBJECTS[name], name), h("span", name)];
export const verdict = (name) =>
  name in VERDICTS && h(`span.verdict.${name}`, picture(VERDICTS[name]), spoken(`${name}: `));

/** A MemoRandom card: "blue circle 2", "wild", or "" for its back, which bears `number`. */
export function playingCard(card, number) {
  if (!card) return h("span.playing.back", h("b", number), spoken(" face down"));
  const [colour, shape = "wild", count = 1] = card.split(" ");
  const pips = Array.from({ length: Number(count) }, () => picture(SHAPES[shape] ?? ""));
  return h(`span.playing.${colour}`, number && h("i", number), h("span.pips", pips), h("small", ` ${card}`));
}

export function qrCode(rows) {
  const dots = rows.flatMap((row, y) => [...row].map((dot, x) => (dot === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const size = `0 0 ${rows.length} ${rows.length}`;
  return svg("svg", { viewBox: size, class: "qr", role: "img", "aria-label": "QR code for joining" },
    svg("path", { d: dots.join("") }));
}
