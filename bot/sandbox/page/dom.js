// Strings become text nodes here, and nothing on the page parses HTML: users' text stays text.
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

export function fromTemplate(id) {
  return document.getElementById(id).content.firstElementChild.cloneNode(true);
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function setData(node, name, value) {
  if (value) node.dataset[name] = value;
  else delete node.dataset[name];
}

export function setAvatar(node, who, name) {
  node.dataset.who = who;
  setText(node, [...name][0]);
}

// Grows or shrinks a list of children, keeping those that are already there.
export function resize(parent, count, make) {
  while (parent.children.length > count) parent.lastElementChild.remove();
  while (parent.children.length < count) parent.append(make());
  return [...parent.children];
}
