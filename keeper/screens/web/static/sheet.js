// A private answer sheet: typed, tapped or dictated.

import { button, h, setText, spoken } from "./dom.js";
import { Draft } from "./draft.js";
import { thing } from "./pictures.js";
import { isTimeUp } from "./status.js";
import { settle } from "./steady.js";
import { talkButton } from "./talk.js";
import { heading } from "./views.js";

const DOUBLE_TAP_MS = 350;

export function sheet(view, seat, number) {
  const indices = [...Array(view.boxes).keys()];
  const draft = new Draft(seat, number, view.key || number, refresh);
  const boxes = view.choices.length ? tappedBoxes(indices, view.choices, draft) : typedBoxes(indices, draft);
  const note = h("p.note", { role: "status" });
  const talk = talkButton(seat, number, draft, (words) => setText(note, words));
  const finish = (done) => (settle(document.body), draft.finish(done, talk.finish()));
  const done = button(".done.primary", "", () => finish(true));
  const reopen = button("", "Change my answers", () => finish(false));
  const fields = h("fieldset", { "aria-label": "Your answers" }, boxes.node, talk.node);
  let progress = "", paused = false;

  /** Finishing and reopening are different buttons, so that a double tap cannot do both. */
  function refresh() {
    const hadFocus = [done, reopen].includes(document.activeElement);
    boxes.refresh();
    fields.disabled = done.disabled = draft.done || paused;
    setText(done, draft.done ? "Finished" : "I’ve finished");
    reopen.hidden = !draft.done;
    reopen.disabled = paused;
    if (hadFocus) (draft.done ? reopen : done).focus({ preventScroll: true });
  }

  function update(state) {
    talk.node.hidden = !state.can_hear;
    if ((paused = state.controls.paused)) talk.finish();
    const latest = state.draft.hearing ? "Working out what you said…" : state.draft.note;
    if (latest !== progress) setText(note, (progress = latest));
    draft.receive(state.draft);
  }

  /** Returns a row that never reached keeper, if there is one. */
  function close() {
    draft.close();
    talk.close();
    if (view.choices.length && draft.hasUnsentBoxes) return indices.map((index) => draft.box(index) || "blank").join(", ");
  }

  return { node: h("div.view.sheet", heading(view.title, ".eyebrow"), fields, note, done, reopen), update, close };
}

function typedBoxes(indices, draft) {
  const inputs = indices.map((index) => h("textarea", {
    rows: 1,
    "aria-label": `Answer ${index + 1}`,
    maxlength: 200,
    autocomplete: "off",
    autocapitalize: "none",
    enterkeyhint: "next",
    oninput: (event) => draft.write(index, event.target.value.replaceAll("\n", " ")),
    onkeydown: (event) => event.key === "Enter" && (event.preventDefault(), inputs[index + 1]?.focus()),
  }));
  return {
    node: h("ol.boxes", inputs.map((input) => h("li", input))),
    refresh() {
      // keeper trims what it stores, and taking the space away would join two words as they are typed.
      inputs.forEach((input, index) => {
        if (input.value.trim() !== draft.box(index).trim()) input.value = draft.box(index);
        input.style.height = "auto";
        if (input.scrollHeight) input.style.height = `${input.scrollHeight}px`;
      });
    },
  };
}

function tappedBoxes(indices, choices, draft) {
  let chosen, last = {};
  const prompt = h("p.prompt", { "aria-live": "polite" });
  const shelves = indices.map((index) => button(".shelf", "", () => choose(index)));

  function choose(index) {
    chosen = index;
    refresh();
  }

  function put(name) {
    // A row holds each thing once, so the same one again at once is a double tap.
    const isDouble = name && name === last.name && performance.now() - last.at < DOUBLE_TAP_MS;
    if (chosen === null || isDouble || isTimeUp()) return;
    last = { name, at: performance.now() };
    draft.write(chosen, name);
    choose(indices.find((index) => index > chosen && !draft.box(index)) ?? null);
  }

  function refresh() {
    if (chosen === undefined) chosen = indices.find((index) => !draft.box(index)) ?? null;
    shelves.forEach((shelf, index) => {
      const name = draft.box(index);
      shelf.setAttribute("aria-pressed", index === chosen);
      if (shelf.dataset.holds === name) return;
      shelf.dataset.holds = name;
      const held = h("span.thing", name ? thing(name) : h("span.blank", "blank"));
      shelf.replaceChildren(h("b", spoken("Shelf "), `${index + 1} `), held);
    });
    setText(prompt, chosen === null ? "Tap a shelf to change it." : `What is on shelf ${chosen + 1}?`);
  }

  const things = choices.map((name) => button(".thing", thing(name), () => put(name)));
  const node = h("div.tapping", h("div.row", shelves), prompt,
    h("div.things", things, button("", "Leave blank", () => put(""))));
  return { node, refresh };
}
