// The keyed DOM update that every page uses.
//
// `render` compares new elements with the existing ones, and changes only what differs. An element that is kept
// retains its focus, typed text, open picker, scroll position and pointer press.
//
// - Siblings are matched by `data-key`. Without one, they are matched in order by tag, ID and first class, and a
//   button also by its label, so that a press on it never triggers a different action.
// - A kept element receives the new element's `on…` handlers, but not its `addEventListener` listeners. The new
//   element is then discarded, so a handler must use `event.currentTarget` instead of a variable that refers to it.
// - An attribute, style property or field value is written only if it differs from the previous render. Changes
//   by the user or by other code therefore persist.
// - An element that was rendered before is inserted as it is. Give a long-lived element its own `data-key`.

import { html } from "./dom.js";

/**
 * @typedef {Node | string | number | false | null | undefined} Child Falsy values other than 0 are omitted.
 * @typedef {object} Snapshot An element's state as it was last rendered.
 * @property {string} key
 * @property {Map<string, string>} attributes
 * @property {Map<string, string>} styles
 * @property {string | boolean | null} value Null unless the element is a field.
 */

const FOCUSABLE_SELECTOR = "button, a, input, select, textarea, [tabindex]";
const BUTTON_SELECTOR = "button, a, [role=button]";
const FIELD_SELECTOR = "input:not([type=file]), select, textarea";
const HANDLER_NAMES = Object.keys(HTMLElement.prototype).filter((name) => name.startsWith("on"));

/** @type {WeakMap<Node, Snapshot>} */
const snapshots = new WeakMap();

/**
 * Update the content of `parent` to match `children`. If this removes the focused element, move the focus to the
 * control with the same key, or else to the first control.
 * @param {Element} parent
 * @param {...Child} children
 */
export function render(parent, ...children) {
  const focused = document.activeElement;
  const hadFocus = parent.contains(focused);
  updateChildren(parent, children.filter((child) => child || child === 0).map(toNode));
  if (!focused || !hadFocus || parent.contains(focused)) return;
  const controls = /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(FOCUSABLE_SELECTOR)]);
  const successor = controls.find((control) => getKey(control) === getKey(focused)) || controls[0];
  if (successor) successor.focus({ preventScroll: true });
}

/**
 * Restore the rendered value of each field in `parent`, for example after the server has rejected an edit.
 * @param {Element} parent
 */
export function resetFields(parent) {
  for (const field of parent.querySelectorAll(FIELD_SELECTOR)) {
    const snapshot = snapshots.get(field);
    if (snapshot) setFieldValue(field, snapshot.value);
  }
}

/** @type {(child: Child) => Node} */
const toNode = (child) => (child instanceof Node ? child : html("div", {}, child).firstChild);

/** @param {Node} node */
function getKey(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const snapshot = snapshots.get(node);
  if (snapshot) return snapshot.key;
  if (node.hasAttribute("data-key")) return `${node.nodeName}=${node.getAttribute("data-key")}`;
  const label = node.matches(BUTTON_SELECTOR) ? [node.getAttribute("aria-label"), node.textContent] : [];
  const identifiers = ["id", "name", "type", "src"].map((name) => node.getAttribute(name));
  return [node.nodeName, node.classList[0], ...identifiers, ...label].join("|");
}

/** @type {(parent: Element, newNodes: Node[]) => void} */
function updateChildren(parent, newNodes) {
  const newNodeSet = new Set(newNodes);
  /** @type {Map<string, Node[]>} */
  const oldNodesByKey = new Map();
  for (const oldNode of parent.childNodes) {
    if (newNodeSet.has(oldNode)) continue;
    const key = getKey(oldNode);
    oldNodesByKey.set(key, [...(oldNodesByKey.get(key) || []), oldNode]);
  }
  const nodes = newNodes.map((newNode) => {
    if (snapshots.has(newNode)) return newNode;
    const oldNode = (oldNodesByKey.get(getKey(newNode)) || []).shift();
    if (oldNode) updateNode(oldNode, newNode);
    else storeSnapshots(newNode);
    return oldNode || newNode;
  });
  arrangeChildren(parent, nodes);
}

/**
 * Make `nodes` the children of `parent`. Moving an element blurs it, so the focused one's siblings are moved instead.
 * @type {(parent: Element, nodes: Node[]) => void}
 */
function arrangeChildren(parent, nodes) {
  const nodeSet = new Set(nodes);
  for (const oldNode of [...parent.childNodes]) if (!nodeSet.has(oldNode)) oldNode.remove();
  for (const [index, node] of nodes.entries()) {
    if (node.parentNode === parent && node.contains(document.activeElement)) {
      while (parent.childNodes[index] !== node) parent.childNodes[index].remove();
    }
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] || null);
  }
}

/** @type {(oldNode: Node, newNode: Node) => void} */
function updateNode(oldNode, newNode) {
  if (!(oldNode instanceof Element && newNode instanceof Element)) {
    if (oldNode.nodeValue !== newNode.nodeValue) oldNode.nodeValue = newNode.nodeValue;
    return;
  }
  const [previous, next] = [snapshots.get(oldNode) || takeSnapshot(oldNode), takeSnapshot(newNode)];
  const isBeingEdited =
    oldNode === document.activeElement && oldNode.matches(":read-write") && getFieldValue(oldNode) !== previous.value;
  snapshots.set(oldNode, next);
  applyDifferences(previous.attributes, next.attributes, (name, value) =>
    value === undefined ? oldNode.removeAttribute(name) : oldNode.setAttribute(name, value),
  );
  // The Content Security Policy forbids setting the style attribute.
  const { style } = /** @type {HTMLElement} */ (oldNode);
  applyDifferences(previous.styles, next.styles, (name, value) => style.setProperty(name, value || ""));
  for (const name of HANDLER_NAMES) {
    const handler = Reflect.get(newNode, name);
    if (Reflect.get(oldNode, name) !== handler) Reflect.set(oldNode, name, handler);
  }
  updateChildren(oldNode, [...newNode.childNodes]);
  if (next.value !== previous.value && !isBeingEdited) setFieldValue(oldNode, next.value);
}

/**
 * Call `apply` for each entry that was changed, added or removed. A removed entry has the value undefined.
 * @param {Map<string, string>} previous
 * @param {Map<string, string>} next
 * @param {(name: string, value: string | undefined) => void} apply
 */
function applyDifferences(previous, next, apply) {
  for (const name of previous.keys()) if (!next.has(name)) apply(name, undefined);
  for (const [name, value] of next) if (previous.get(name) !== value) apply(name, value);
}

/** @param {Node} node */
function storeSnapshots(node) {
  if (!(node instanceof Element) || snapshots.has(node)) return;
  snapshots.set(node, takeSnapshot(node));
  for (const child of node.children) storeSnapshots(child);
}

/** @type {(element: Element) => Snapshot} */
function takeSnapshot(element) {
  const { style } = /** @type {HTMLElement} */ (element);
  const attributes = [...element.attributes].filter(({ name }) => name !== "style");
  return {
    key: getKey(element),
    attributes: new Map(attributes.map(({ name, value }) => [name, value])),
    styles: new Map(Array.from(style, (name) => [name, style.getPropertyValue(name)])),
    value: getFieldValue(element),
  };
}

/** @type {(element: Element) => Snapshot["value"]} */
function getFieldValue(element) {
  if (!element.matches(FIELD_SELECTOR)) return null;
  const field = /** @type {HTMLInputElement} */ (element);
  return field.type === "checkbox" || field.type === "radio" ? field.checked : field.value;
}

/** @type {(field: Element, value: Snapshot["value"]) => void} */
function setFieldValue(field, value) {
  if (getFieldValue(field) !== value) Object.assign(field, typeof value === "boolean" ? { checked: value } : { value });
}
