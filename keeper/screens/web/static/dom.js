// Elements are built from nodes and never from markup, so a name or an answer is always just text.

export const $ = (id) => document.getElementById(id);

/** h("p.big.calm", {title: "…", onclick}, "words", child). False and null are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  if (children[0]?.constructor === Object) set(node, children.shift());
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  set(node, attributes);
  node.append(...children);
  return node;
}

export const button = (selector, label, onclick, attributes = {}) =>
  h(`button${selector}`, { type: "button", onclick, ...attributes }, label);

export const spoken = (words) => h("span.spoken", words);

/** Writing the same words again would make a screen reader say them again. */
export function setText(node, words) {
  if (node.textContent !== words) node.textContent = words;
}

function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
}
