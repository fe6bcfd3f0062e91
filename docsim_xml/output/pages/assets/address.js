// All that the reader has chosen is in the address, as #path?setting=value, so that Back, reload
// and a bookmark bring it back.

/** Safari refuses to rewrite the address more often than about this, in milliseconds. */
const WRITE_EVERY = 350;
/** The address keeps how far these are scrolled. */
const SCROLLERS = "#main, #panel";

class Address {
  #timer = null;
  #writtenAt = 0;

  /** `show` makes the page follow the address. The `lasting` settings outlive a change of path. */
  start(show, lasting) {
    Object.assign(this, { show, lasting });
    history.scrollRestoration = "manual";
    addEventListener("popstate", () => this.#arrive());
    addEventListener("click", (event) => this.#followLink(event));
    for (const change of ["scroll", "toggle"])
      addEventListener(change, () => this.#noteView(), { capture: true });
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
    this.#writeSoon();
  }

  /** Change the path, with no new step in the history. */
  replace(path) {
    this.path = path;
    this.#writeSoon();
  }

  /** Take a step that Back undoes. `how` is passed on to `show`. */
  go(path, changes = {}, how = {}) {
    this.#noteView();
    this.#write();
    const isStep = path !== this.path;
    const kept = [...this.settings].filter(([name]) => this.lasting.includes(name));
    Object.assign(this, { path, settings: new URLSearchParams(kept) });
    this.set(changes);
    if (isStep) history.pushState(null, "", this.#hash);
    this.show({ isNew: true, ...how });
    this.#noteView();
  }

  get #hash() {
    return `#${this.path}?${this.settings}`.replace(/\?$/, "");
  }

  #writeSoon() {
    const wait = Math.max(0, this.#writtenAt + WRITE_EVERY - performance.now());
    this.#timer ??= setTimeout(() => this.#write(), wait);
  }

  #write() {
    clearTimeout(this.#timer);
    this.#timer = null;
    if (this.#hash === (location.hash || "#")) return;
    history.replaceState(null, "", this.#hash);
    this.#writtenAt = performance.now();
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

  /** What the browser changes by itself: what is open, and how far things are scrolled. */
  #noteView() {
    for (const { id, open } of all("details")) this.set({ [id]: open });
    for (const { id, scrollTop, scrollLeft } of all(SCROLLERS))
      this.set({
        [`${id}-top`]: Math.round(scrollTop),
        [`${id}-left`]: Math.round(scrollLeft) || null,
      });
  }
}

const address = new Address();
