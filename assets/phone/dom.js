// Makes elements, and brings the page up to date with them. Text is only ever set as text.

/** @typedef {Node | string | false | null | undefined} Child */

const HANDLERS = /** @type {const} */ (["onclick", "oninput", "onchange", "onsubmit"]);

/**
 * @param {string} name A tag, with any classes after dots.
 * @param {Record<string, unknown>} [attributes] Those that are `false` or `null` are left out.
 * @param {...(Child | Child[])} children
 */
export function h(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  element.append(...children.flat().filter((child) => child instanceof Node || typeof child === "string"));
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on") || key === "value") Reflect.set(element, key, value);
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : String(value));
  }
  return element;
}

/** @param {string} name */
export function icon(name) {
  const space = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(space, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  const use = svg.appendChild(document.createElementNS(space, "use"));
  use.setAttribute("href", new URL(`icons.svg#${name}`, import.meta.url).href);
  return svg;
}

/** @param {string} name @param {string[]} texts */
export const lines = (name, texts) => texts.filter(Boolean).map((text) => h(name, {}, text));

/** @param {(string | false | null | undefined)[]} parts */
export const dotted = (parts) => parts.filter(Boolean).join(" · ");

/** @param {Node} node */
const identity = (node) =>
  node instanceof Element ? `${node.nodeName} ${node.getAttribute("class")} ${node.getAttribute("data-key")}` : "";

/**
 * Gives `parent` these children. It keeps each node that it has already, and with that its focus,
 * its scroll and a half-typed word.
 * @param {Element} parent
 * @param {Node[]} wanted
 */
export function patch(parent, wanted) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const old of parent.childNodes) {
    const key = identity(old);
    if (!spare.get(key)?.push(old)) spare.set(key, [old]);
  }
  const nodes = wanted.map((node) => {
    const old = spare.get(identity(node))?.shift();
    if (old) update(old, node);
    return old ?? node;
  });
  for (const old of [...spare.values()].flat()) old.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Node} old @param {Node} node */
function update(old, node) {
  if (!(old instanceof Element && node instanceof Element)) {
    if (old.textContent !== node.textContent) old.textContent = node.textContent;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!node.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const name of HANDLERS) Reflect.set(old, name, Reflect.get(node, name));
  const value = Reflect.get(node, "value");
  patch(old, [...node.childNodes]);
  if (Reflect.get(old, "value") !== value) Reflect.set(old, "value", value);
}
