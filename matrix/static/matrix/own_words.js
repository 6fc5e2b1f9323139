// Tells a writer's own words from those that she took over from another text.

// So many words in a row are taken over, wherever they stand and however often.
const RUN = 3;
const COMMON = new Set(
  `a an and are as at be but by for from had has have he her him his i if in into is it its no not of on one or out
  she so that the their them then there they this to up was we were when who will with you`.split(/\s+/),
);

function wordsOf(text) {
  return [...new Intl.Segmenter("en", { granularity: "word" }).segment(text)]
    .map(({ segment, index }) => ({
      gist: segment.toLowerCase().replace(/['’]s$|[^\p{L}\p{N}\p{So}]/gu, ""),
      start: index,
      end: index + segment.length,
    }))
    .filter(({ gist }) => gist);
}

const runAt = (words, index) => words.slice(index, index + RUN).map(({ gist }) => gist).join(" ");
const runsOf = (words) => words.slice(RUN - 1).map((_, index) => runAt(words, index));

/** The words that are in a run which `others` has too. */
function inSharedRuns(words, others) {
  const runs = new Set(runsOf(others));
  return new Set(runsOf(words).flatMap((run, index) => (runs.has(run) ? words.slice(index, index + RUN) : [])));
}

/** Each stretch of neighbours that pass the test. */
function stretches(words, passes) {
  const found = [[]];
  for (const word of words) {
    if (passes(word)) found.at(-1).push(word);
    else found.push([]);
  }
  return found.filter((stretch) => stretch.length);
}

/**
 * `text`, with "…" for each stretch that it took from `source`, or "" if that is all of it.
 * Anyone may have written a common word, or one of `names`, so those go only in company.
 */
export function ownWords(text, source, names) {
  const [words, theirs] = [wordsOf(text), wordsOf(source)];
  const [taken, accountedFor] = [inSharedRuns(words, theirs), inSharedRuns(theirs, words)];
  const loose = new Set(theirs.filter((word) => !accountedFor.has(word)).map(({ gist }) => gist));
  const named = new Set(wordsOf(names.join(" ")).map(({ gist }) => gist));
  for (const stretch of stretches(words, (word) => !taken.has(word) && loose.has(word.gist))) {
    if (stretch.some(({ gist }) => !COMMON.has(gist) && !named.has(gist))) stretch.forEach((word) => taken.add(word));
  }
  if (words.length && taken.size === words.length) return "";
  let [kept, from] = ["", 0];
  for (const stretch of stretches(words, (word) => taken.has(word))) {
    kept += `${text.slice(from, stretch[0].start)}…`;
    from = stretch.at(-1).end;
  }
  return (kept + text.slice(from)).replace(/…[.!?]+/g, "…");
}
