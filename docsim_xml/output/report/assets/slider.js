// The slider moves by numbers of links, since their scores may crowd into a hundredth of the scale.

const MOST_LINKS_AT_FIRST = 3000;
/** About one to a pixel. */
const MOST_STOPS = 200;
/** As the report holds them. */
const SCORE_DECIMALS = 6;

/** The shortest decimal that lets a score through, and not the next lower. */
function parting(score, lower) {
  for (let scale = 1; scale < 10 ** SCORE_DECIMALS; scale *= 10) {
    const rounded = Math.floor(score * scale) / scale;
    if (rounded > lower && rounded <= score) return rounded;
  }
  return score;
}

/** Rising thresholds. Among the strongest links, where each one shows, they are closest. */
function stopsOf(links) {
  const scores = [...new Set(links.map(({ score }) => score))];
  const thresholds = new Map(
    scores.map((score, at) => [score, parting(score, scores[at + 1] ?? -1)]),
  );
  const sampled = Array.from({ length: MOST_STOPS + 1 }, (_, stop) => {
    const rank = Math.round((links.length - 1) * (stop / MOST_STOPS) ** 2);
    return links[rank]?.score;
  });
  const chosen = scores.length > MOST_STOPS ? sampled : scores;
  return [...new Set([1, ...chosen.map((score) => thresholds.get(score))])].reverse();
}

/** The slider, and the box beside it in which a threshold can be typed. */
class Slider {
  constructor(map) {
    const { links, weakestStyled } = map.corpus;
    Object.assign(this, { map, stops: stopsOf(links) });
    const crowded = links[MOST_LINKS_AT_FIRST]?.score ?? 0;
    this.usual = Math.max(weakestStyled, this.stops.findLast((stop) => stop <= crowded) ?? 0);
    const [slider, box] = [byId("threshold"), byId("least")];
    slider.max = this.stops.length - 1;
    slider.oninput = () => this.choose(this.stops[slider.value]);
    box.oninput = () => box.value && box.validity.valid && this.choose(box.valueAsNumber);
  }

  choose(threshold) {
    address.set({ links: threshold });
    this.show();
  }

  show() {
    const { map, stops } = this;
    const [slider, box] = [byId("threshold"), byId("least")];
    map.threshold = address.number("links") ?? this.usual;
    const told = `${number(map.shownLinks.length)} of ${number(map.corpus.links.length)}`;
    slider.value = stops.findIndex((stop) => stop >= map.threshold);
    slider.setAttribute("aria-valuetext", `${map.threshold}: ${told} links`);
    if (box.valueAsNumber !== map.threshold) box.value = map.threshold;
    byId("links-shown").textContent = told;
    map.redraw();
  }
}
