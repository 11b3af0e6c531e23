// Choosing and dismissing matches.

const SAVE_TIMEOUT_MS = 30000;
const STATUS_SHOWN_MS = 6000;

const $ = (id) => document.getElementById(id);
const marks = [...$("text").querySelectorAll("mark")];
const sourceRows = [...document.querySelectorAll("tr[data-source]")];
const matchesOf = sources.map(() => []);
for (const match of matches) matchesOf[match.source].push(match);

let dismissals = data.dismissals;
let owners = findOwners();
let chosen = null;
let saving = Promise.resolve();
let statusTimer;

const ownerOf = (mark) => owners[mark.dataset.run];
const covers = (match, mark) => match.runs[0] <= +mark.dataset.run && +mark.dataset.run < match.runs[1];
const tagOf = (mark) => (mark.previousSibling?.classList?.contains("tag") ? mark.previousSibling : null);
const isOf = (source) => (dismissal) => dismissal.source === sources[source].id;
const whole = (dismissal) => dismissal.start === null && dismissal.end === null;
const isWhole = (source) => dismissals.filter(isOf(source)).some(whole);

/** The matches that have a mark of their own, in the order of the text. */
const stops = () => [...new Set(owners.filter((match, run) => match && runWords[run]))];

/** A match's place among the stops. One without a mark takes the place of the match that covers it. */
function placeOf(match, all) {
  if (all.includes(match)) return all.indexOf(match);
  return all.indexOf(owners.slice(...match.runs).find((owner) => all.includes(owner)));
}

function showChosen() {
  for (const mark of marks) mark.classList.toggle("chosen", !!chosen && covers(chosen, mark));
  $("panel").classList.toggle("open", !!chosen);
  $("close").hidden = !chosen;
  $("actions").hidden = !chosen || !canCount(chosen);
  if (!chosen) {
    $("position").textContent = say.matches;
    return;
  }
  const all = stops();
  $("position").textContent = say.position.replace("{number}", placeOf(chosen, all) + 1).replace("{total}", all.length);
  const view = buildMatch(chosen);
  listOthers(view, chosen, enter);
  $("detail").replaceChildren(view);
  const restore = isWhole(chosen.source) ? say.restoreSource : say.restoreMatch;
  $("toggle").textContent = chosen.excluded ? restore : say.dismissMatch;
}

/** clicked is the mark that the reader pointed at, if any. */
function choose(match, clicked) {
  chosen = match;
  showChosen();
  $("detail").scrollTop = 0;
  const mark = clicked ?? marks.find((mark) => covers(match, mark));
  // On a narrow screen the panel lies over the text, and might hide even a mark that was in view.
  const over = getComputedStyle($("panel")).position === "fixed";
  if (mark && (over || !clicked)) (tagOf(mark) ?? mark).scrollIntoView({ block: "start" });
  if (!over) $("panel").scrollIntoView({ block: "nearest" });
}

function enter(match, clicked) {
  choose(match, clicked);
  $("panel").focus({ preventScroll: true });
}

function close() {
  const all = stops();
  const stop = all[placeOf(chosen, all)];
  chosen = null;
  showChosen();
  marks.map((mark) => ownerOf(mark) === stop && tagOf(mark)).find(Boolean)?.focus();
}

function step(by) {
  const all = stops();
  const place = chosen ? placeOf(chosen, all) + by : Math.min(by, 0);
  choose(all.at(place % all.length));
}

function paintText() {
  let named = null;
  for (const mark of marks) {
    const match = ownerOf(mark);
    mark.className = lookOf(match);
    mark.dataset.hue = hueOf(match);
    tagOf(mark)?.remove();
    if (!runWords[mark.dataset.run]) continue;
    if (match !== named) mark.before(buildTag(match));
    named = match;
  }
}

function paintScore() {
  const { score, kinds, shares, overlaps } = tally(owners);
  const level = score >= data.highFrom ? "high" : score >= data.reviewFrom ? "review" : "low";
  const scored = score > 0 || !data.littleText;
  const finding = say.findings[overlaps.filter(Boolean).length].replace("{score}", percent(score));
  $("finding").textContent = scored ? finding : say.tooLittle;
  $("scored").hidden = !scored;
  $("score").textContent = percent(score);
  Object.assign($("scored").querySelector(".level"), { className: `level ${level}`, textContent: say.levels[level] });
  let done = 0;
  for (const [kind, share] of kinds) {
    $("scored").querySelector(`[data-kind=${kind}]`).textContent = percent(share);
    const part = $("scored").querySelector(`rect.${kind}`);
    part.setAttribute("x", `${100 * done}%`);
    part.setAttribute("width", `${100 * share}%`);
    done += share;
  }
  sourceRows.forEach((row, source) => {
    const [share, overlap] = [percent(shares[source]), percent(overlaps[source])];
    row.classList.toggle("idle", !overlaps[source]);
    row.querySelector(".share").textContent = share;
    row.querySelector(".overlap").hidden = overlap === share;
    row.querySelector(".overlap span").textContent = overlap;
  });
}

function paintToggles() {
  sourceRows.forEach((row, source) => {
    const toggle = row.querySelector(".toggle");
    toggle.hidden = !matchesOf[source].some(canCount);
    toggle.textContent = isWhole(source) ? say.restore : say.dismiss;
  });
}

function tell(status, alert = "") {
  clearTimeout(statusTimer);
  $("status").textContent = status;
  $("alert").textContent = alert;
  statusTimer = setTimeout(() => ($("status").textContent = ""), STATUS_SHOWN_MS);
}

async function save(wanted) {
  tell(say.saving);
  const response = await fetch(data.url, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ token: data.token, dismissals: wanted }),
    // An expired session is sent on to a login page, which must not pass for success.
    redirect: "error",
    signal: AbortSignal.timeout(SAVE_TIMEOUT_MS),
  }).catch(() => null);
  return !!response?.ok;
}

/** Changes one source's dismissals. Changes wait their turn, and show only once they are saved. */
function change(source, edit) {
  saving = saving.then(async () => {
    const own = edit(dismissals.filter(isOf(source)));
    const wanted = [...dismissals.filter((dismissal) => !isOf(source)(dismissal)), ...own];
    if (data.url && !(await save(wanted))) return tell("", say.failed);
    dismissals = wanted;
    for (const match of matchesOf[source].filter(canCount)) {
      match.excluded = isDismissed(match, own) ? "dismissed" : null;
    }
    owners = findOwners();
    paintText();
    paintScore();
    paintToggles();
    showChosen();
    $("unsaved").hidden = !!data.url;
    tell(`${data.url ? say.saved : say.unsaved} ${$("finding").textContent}`);
  });
}

/** Dismisses a stretch or, given a test for the dismissals to take back, restores it. */
function toggle(source, start, end, restore) {
  const same = (dismissal) => dismissal.start === start && dismissal.end === end;
  change(source, (own) => {
    if (restore) return own.filter((dismissal) => !restore(dismissal));
    return own.some(same) ? own : [...own, { source: sources[source].id, start, end }];
  });
}

const toggleSource = (source) => toggle(source, null, null, isWhole(source) && whole);

$("toggle").onclick = () => {
  const { source, start, end, excluded } = chosen;
  const touches = (dismissal) => (dismissal.start ?? 0) < end && start < (dismissal.end ?? data.length);
  if (isWhole(source)) toggleSource(source);
  else toggle(source, start, end, excluded && touches);
};
$("previous").onclick = () => step(-1);
$("next").onclick = () => step(1);
$("close").onclick = close;

$("text").onclick = ({ target }) => {
  const tag = target.closest(".tag");
  const mark = tag?.nextSibling ?? target.closest("mark");
  // Selecting words to copy them is not choosing a match.
  if (mark && (tag || getSelection().isCollapsed)) enter(ownerOf(mark), mark);
};

sourceRows.forEach((row, source) => {
  const own = matchesOf[source];
  row.querySelector(".show").onclick = () => enter(own.find((match) => !match.excluded) ?? own[0]);
  row.querySelector(".toggle").onclick = () => toggleSource(source);
});

addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && chosen) close();
});

addEventListener("beforeprint", () => {
  $("printed").lastElementChild.replaceChildren(...stops().map((match) => buildMatch(match, true)));
  $("printed").hidden = false;
});
addEventListener("afterprint", () => {
  $("printed").lastElementChild.replaceChildren();
  $("printed").hidden = true;
});

paintToggles();
