// Describes elements, and brings the document into line with a description. Elements are kept wherever they can be,
// so that focus, a press and a transition outlive a redraw. Strings only ever become text nodes.

/**
 * Anything else is an attribute, left out when false, null or undefined.
 * @typedef {object} Special
 * @property {string} [key] tells an element from its siblings
 * @property {string} [action] what a press on it does; see `actionAge`
 * @property {Record<string, string | number>} [vars] CSS custom properties
 * @property {Record<string, (event: any) => void>} [on] listeners
 */
/** @typedef {Special & Record<string, unknown>} Props */
/** @typedef {{tag: string, props: Props, children: View[], text?: string}} View */
/** @typedef {View | string | false | null | undefined} Child */

const SVG_TAGS = new Set(["svg", "use", "g", "path", "rect", "circle"]);
const SPECIAL = new Set(["key", "action", "vars", "on"]);
/** @type {WeakMap<Node, View>} */
const drawn = new WeakMap();
/** @type {WeakMap<Node, number>} */
const actionSince = new WeakMap();

/**
 * @param {string} tag
 * @param {Props} props
 * @param {(Child | Child[])[]} children
 * @returns {View}
 */
export function h(tag, props, ...children) {
  const views = children.flat().flatMap((child) => {
    if (!child) return [];
    return typeof child === "string" ? { tag: "#text", props: {}, children: [], text: child } : child;
  });
  return { tag, props, children: views };
}

/** @param {string} base @param {Record<string, unknown>} flags */
export function classes(base, flags) {
  return [base, ...Object.keys(flags).filter((name) => flags[name])].join(" ");
}

/** @param {string} name */
export function icon(name) {
  return h("svg", { class: "icon", "aria-hidden": "true" }, h("use", { href: `#icon-${name}` }));
}

/** For how many milliseconds a press on this element has meant what it means now. @param {Node} element */
export function actionAge(element) {
  return performance.now() - (actionSince.get(element) ?? -Infinity);
}

/** @param {View | undefined} view */
function identity(view) {
  return view && `${view.tag} ${view.props.key ?? String(view.props.class ?? "").split(" ")[0]}`;
}

/** @param {Element} parent @param {View[]} views */
export function patch(parent, views) {
  const spare = [...parent.childNodes];
  const nodes = views.map((view) => {
    const wanted = identity(view);
    const index = spare.findIndex((node) => identity(drawn.get(node)) === wanted);
    return index < 0 ? create(view.tag) : spare.splice(index, 1)[0];
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, index) => {
    update(node, views[index]);
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/** @param {string} tag */
function create(tag) {
  if (tag === "#text") return document.createTextNode("");
  return SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
}

/** @param {Event} event */
function dispatch(event) {
  drawn.get(/** @type {Node} */ (event.currentTarget))?.props.on?.[event.type]?.(event);
}

/** @param {Node} node @param {View} view */
function update(node, view) {
  const before = drawn.get(node);
  if (before === view) return;
  drawn.set(node, view);
  if (!(node instanceof HTMLElement || node instanceof SVGElement)) {
    if (before?.text !== view.text) node.nodeValue = view.text ?? "";
    return;
  }
  const old = before?.props ?? {};
  const { props } = view;
  for (const name in { ...old, ...props }) {
    const value = props[name];
    if (SPECIAL.has(name) || value === old[name]) continue;
    if (value === false || value === null || value === undefined) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : String(value));
  }
  for (const name in { ...old.vars, ...props.vars }) {
    const value = props.vars?.[name];
    if (value !== old.vars?.[name]) node.style.setProperty(`--${name}`, String(value ?? ""));
  }
  for (const type in props.on) if (!old.on?.[type]) node.addEventListener(type, dispatch);
  if (props.action !== old.action) actionSince.set(node, performance.now());
  patch(node, view.children);
}
