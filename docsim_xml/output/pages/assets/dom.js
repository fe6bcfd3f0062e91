// Building a page. Strings become text nodes, never markup.

const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];

/** element("a.compare", { href }, "text", child...). False and null children are left out. */
function element(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  if (classes.length) made.className = classes.join(" ");
  for (const part of content.flat(Infinity)) {
    if (typeof part === "string" || part instanceof Node) made.append(part);
    else if (part) for (const [name, value] of Object.entries(part)) made.setAttribute(name, value);
  }
  return made;
}

/** Give single keys their actions, except while the reader types. */
function followShortcuts(actions) {
  addEventListener("keydown", (event) => {
    const action = actions[event.key.toLowerCase()];
    const isTyping = event.key !== "Escape" && event.target.matches("[type=search], [type=number]");
    if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}
