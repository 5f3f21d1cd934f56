// Elements are built node by node, so that text from anywhere stays text.

const SVG = "http://www.w3.org/2000/svg";
const RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc";
const LTR = "A-Za-z\u00c0-\u024f\u0400-\u04ff";
const OPENS_WITH_RTL_NAME = new RegExp(`^[^${RTL}${LTR}]*[${RTL}][^${LTR}]*[${LTR}]`);

/** A text runs the way of its first letter, but a Hebrew or Arabic name must not turn one of our sentences round. */
const directed = (child) => (typeof child === "string" && OPENS_WITH_RTL_NAME.test(child) ? `\u200e${child}` : child);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.map(directed));
  return element;
}

export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS(SVG, tag), attributes, children);
}
