// The documents' texts: finding a phrase in them, and setting them out in painted lines.

const FULL = 2,
  FAINT = 1;
/** Lines that average more characters than this are paragraphs. */
const LONGEST_VERSE = 150;
const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const NO_LETTER = "[^\\p{L}\\p{N}\\p{M}]";
const UNSPACED = /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;

/** Text without case, accents, vowel points or the difference between apostrophes. */
const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u0652]/g, "")
    .toLowerCase()
    .replaceAll("ς", "σ")
    .replace(/[’ʼ]/g, "'");

/** A pattern for folded text: the words typed, whatever punctuation and line ends part them. */
function queryOf(typed) {
  const text = folded(typed).trim();
  const words = text.match(WORD);
  // What has no letters, such as a dagger, is searched for as it stands.
  if (!words) return text && new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "gu");
  const letters = [...words.join(" ")];
  const pattern = letters.map((letter, at) => {
    if (letter === " ") return UNSPACED.test(letters[at - 1]) ? "" : `${NO_LETTER}+`;
    return UNSPACED.test(letter) && at < letters.length - 1 ? `${letter}${NO_LETTER}*` : letter;
  });
  return new RegExp(pattern.join(""), "gu");
}

const holds = (foldedText, query) => foldedText.search(query) >= 0;

/** Where a query stands in a text, as [start, end] in the text itself. */
function occurrences(text, query) {
  if (!query || !holds(folded(text), query)) return [];
  let plain = "";
  const places = [];
  for (const { 0: letter, index } of text.matchAll(/./gsu)) {
    plain += folded(letter);
    while (places.length < plain.length) places.push(index);
  }
  places.push(text.length);
  return [...plain.matchAll(query)].map(({ 0: found, index }) => [
    places[index],
    places[index + found.length],
  ]);
}

const highlighted = (text, level) => element(["span", "mark.faint", "mark"][level], text);

/** An element for each line of a text; `contentOf` gives what it shows. */
function textLines({ text }, contentOf) {
  const lines = text?.split("\n") ?? [];
  const kind = text?.length > LONGEST_VERSE * lines.length ? "div.line.prose" : "div.line";
  return lines.map((line, at) => element(kind, { dir: "auto" }, contentOf(line, at) || null));
}

/** The lines of a text, with each [start, end, level] highlighted. */
function paintedLines(doc, spans) {
  const levels = new Uint8Array(doc.text?.length ?? 0);
  for (const [start, end, level] of spans.sort((a, b) => a[2] - b[2]))
    levels.fill(level, start, end);
  let offset = 0;
  return textLines(doc, (line) => {
    const phrases = [];
    for (let start = 0, end = 1; end <= line.length; end++) {
      const level = levels[offset + start];
      if (end < line.length && levels[offset + end] === level) continue;
      phrases.push(level ? highlighted(line.slice(start, end), level) : line.slice(start, end));
      start = end;
    }
    offset += line.length + 1;
    return phrases;
  });
}
