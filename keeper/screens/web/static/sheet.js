// A private answer sheet: typed, tapped or dictated.

import { button, h, setText, spoken } from "./dom.js";
import { Draft } from "./draft.js";
import { thing } from "./pictures.js";
import { talkButton } from "./talk.js";
import { heading } from "./views.js";

export function sheet(view, seat, number) {
  const indices = [...Array(view.boxes).keys()];
  const draft = new Draft(seat, number, refresh);
  const boxes = view.choices.length ? tappedBoxes(indices, view.choices, draft) : typedBoxes(indices, draft);
  const note = h("p.note", { role: "status" });
  const talk = talkButton(seat, number, draft, (words) => setText(note, words));
  const done = button(".done", "", () => draft.finish(!draft.done, talk.finish()));
  const fields = h("fieldset", { "aria-label": "Your answers" }, boxes.node, talk.node);
  let progress = "";

  function refresh() {
    boxes.refresh();
    fields.disabled = draft.done;
    setText(done, draft.done ? "Finished. Change my answers" : "I’ve finished");
    done.classList.toggle("primary", !draft.done);
  }

  function update(state) {
    talk.node.hidden = !state.can_hear;
    const latest = state.draft.hearing ? "Working out what you said…" : state.draft.note;
    if (latest !== progress) setText(note, (progress = latest));
    draft.receive(state.draft);
  }

  function close() {
    draft.close();
    talk.close();
  }

  return { node: h("div.view.sheet", heading(view.title, ".eyebrow"), fields, note, done), update, close };
}

function typedBoxes(indices, draft) {
  const inputs = indices.map((index) => h("input", {
    "aria-label": `Answer ${index + 1}`,
    maxlength: 200,
    autocomplete: "off",
    autocapitalize: "none",
    enterkeyhint: "next",
    oninput: (event) => draft.write(index, event.target.value),
    onkeydown: (event) => event.key === "Enter" && inputs[index + 1]?.focus(),
  }));
  return {
    node: h("ol.boxes", inputs.map((input) => h("li", input))),
    refresh() {
      // keeper trims what it stores, and taking the space away would join two words as they are typed.
      inputs.forEach((input, index) => {
        if (input.value.trim() !== draft.box(index).trim()) input.value = draft.box(index);
      });
    },
  };
}

function tappedBoxes(indices, choices, draft) {
  let chosen = 0;
  const prompt = h("p.prompt", { "aria-live": "polite" });
  const shelves = indices.map((index) => button(".shelf", "", () => choose(index)));

  function choose(index) {
    chosen = index;
    refresh();
  }

  function put(name) {
    if (chosen === null) return;
    draft.write(chosen, name);
    choose(indices[chosen + 1] ?? null);
  }

  function refresh() {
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
