// The score as dismissals leave it. These scripts are joined into one module, with this one first.

const data = JSON.parse(document.getElementById("data").textContent);
const { matches, sources, runWords, say } = data;

function percent(share) {
  const points = Math.min(100, Math.floor(share * 100 + 0.5));
  return share && !points ? `<${say.percents[1]}` : say.percents[points];
}

/** Whether the dismissals of a match's own source hold at least half of it, which is the service's rule too. */
function isDismissed(match, dismissals) {
  const spans = dismissals.map(({ start, end }) => [start ?? 0, end ?? data.length]).sort((a, b) => a[0] - b[0]);
  let held = 0;
  let done = match.start;
  for (const [start, end] of spans) {
    const stop = Math.min(end, match.end);
    held += Math.max(0, stop - Math.max(start, done));
    done = Math.max(done, stop);
  }
  return 2 * held >= match.end - match.start;
}

const canCount = (match) => !match.excluded || match.excluded === "dismissed";

/** For each run of the text, the best match that covers it. */
function findOwners() {
  const owners = new Array(runWords.length).fill(null);
  const worstFirst = [...matches].sort((a, b) => !!b.excluded - !!a.excluded || b.rank - a.rank);
  for (const match of worstFirst) owners.fill(match, ...match.runs);
  return owners;
}

/** Shares of the document's words: in all, by kind and by source. */
function tally(owners) {
  const kinds = Object.fromEntries(Object.keys(say.kinds).map((kind) => [kind, 0]));
  const led = sources.map(() => 0);
  const covered = sources.map(() => new Set());
  let counted = 0;
  owners.forEach((match, run) => {
    if (!match || match.excluded) return;
    counted += runWords[run];
    kinds[match.kind] += runWords[run];
    led[match.source] += runWords[run];
  });
  for (const match of matches) {
    if (match.excluded) continue;
    for (let run = match.runs[0]; run < match.runs[1]; run++) covered[match.source].add(run);
  }
  const share = (words) => words / Math.max(1, data.words);
  return {
    score: share(counted),
    kinds: Object.entries(kinds).map(([kind, words]) => [kind, share(words)]),
    shares: led.map(share),
    overlaps: covered.map((runs) => share([...runs].reduce((sum, run) => sum + runWords[run], 0))),
  };
}
