// All that the reader has chosen is in the address, as #path?setting=value, so that Back, reload
// and a bookmark bring it back.

/** Safari refuses to rewrite the address more often than about this, in milliseconds. */
const WRITE_EVERY = 350;
const SCROLLERS = "#main, #panel";

class Address {
  #timer = null;

  /** `show` makes the page follow the address. The `lasting` settings outlive a change of path. */
  start(show, lasting) {
    Object.assign(this, { show, lasting });
    history.scrollRestoration = "manual";
    addEventListener("popstate", () => this.#arrive());
    addEventListener("click", (event) => this.#followLink(event));
    addEventListener("scroll", () => this.#noteScrolling(), { capture: true });
    addEventListener("toggle", ({ target }) => this.set({ [target.id]: target.open }), true);
    this.#arrive();
  }

  get(name) {
    return this.settings.get(name);
  }

  number(name) {
    const value = parseFloat(this.get(name));
    return Number.isFinite(value) ? value : null;
  }

  /** Change settings, with no new step in the history. Null, false and "" remove one. */
  set(changes) {
    for (const [name, value] of Object.entries(changes)) {
      if (value || value === 0) this.settings.set(name, value);
      else this.settings.delete(name);
    }
    this.#timer ??= setTimeout(() => this.#write(), WRITE_EVERY);
  }

  /** Take a step that Back undoes. `how` is passed on to `show`. */
  go(path, changes = {}, how = {}) {
    this.#noteScrolling();
    this.#write();
    const left = this.#hash;
    this.path = path;
    this.settings = new URLSearchParams(
      [...this.settings].filter(([name]) => this.lasting.includes(name)),
    );
    this.set(changes);
    if (this.#hash !== left) history.pushState(null, "", this.#hash);
    this.show({ isNew: true, ...how });
  }

  get #hash() {
    return `#${this.path}?${this.settings}`.replace(/\?$/, "");
  }

  #write() {
    clearTimeout(this.#timer);
    this.#timer = null;
    if (this.#hash !== (location.hash || "#")) history.replaceState(null, "", this.#hash);
  }

  #arrive() {
    const [path, settings] = location.hash.slice(1).split("?");
    Object.assign(this, { path, settings: new URLSearchParams(settings) });
    // An address that was typed, or that says nothing of scrolling, is shown like a new step.
    const scrollers = all(SCROLLERS);
    const isNew = scrollers.every(({ id }) => this.get(`${id}-top`) === null);
    this.show({ isNew });
    for (const details of all("details")) details.open = Boolean(this.get(details.id));
    if (isNew) return;
    for (const each of scrollers)
      each.scrollTo(this.number(`${each.id}-left`), this.number(`${each.id}-top`));
  }

  #followLink(event) {
    const link = event.target.closest("a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.go(link.hash.slice(1), {}, { byLink: true });
  }

  #noteScrolling() {
    for (const { id, scrollTop, scrollLeft } of all(SCROLLERS))
      this.set({
        [`${id}-top`]: Math.round(scrollTop),
        [`${id}-left`]: Math.round(scrollLeft) || null,
      });
  }
}

const address = new Address();
