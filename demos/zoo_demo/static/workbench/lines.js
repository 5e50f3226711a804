// A page's lines as fields to correct, in their blocks and cells.
const UNREAD = "\ufffd";
const MARKS = {
  unread: "not read",
  doubtful: "doubtful",
  corrected: "corrected",
  confirmed: "accepted",
  removed: "removed",
};
let lines = [];
let chosen = null;

const asRead = (line) => (line.text === UNREAD ? "" : line.text);
const shownText = (line) => line.correction ?? asRead(line);
const needsCheck = (line) => line.doubtful && line.correction === null;

function stateOf(line) {
  if (line.correction === null) return line.text === UNREAD ? "unread" : line.doubtful ? "doubtful" : "";
  return line.correction === line.text ? "confirmed" : line.correction ? "corrected" : "removed";
}

function paint(line) {
  const state = stateOf(line);
  for (const part of [line.field, line.place])
    part.setAttribute("class", `${state} ${line === chosen ? "chosen" : ""}`);
  line.field.tabIndex = line === (chosen ?? lines[0]) ? 0 : -1; // Tab passes over a thousand lines in one step.
  line.field.placeholder = { unread: "Not read. Type what it says.", removed: "Removed" }[state] ?? "";
  line.field.ariaLabel = `Line ${line.index + 1}${state && `, ${MARKS[state]}`}`;
  line.field.title = state === "doubtful" ? `${Math.round(line.confidence * 100)}% sure` : "";
  if (line === chosen) [ui.restore.disabled, ui.remove.disabled] = [line.correction === null, state === "removed"];
}

function blockOf({ kind, count, cells }, take) {
  const block = make("div", { className: `block-of-lines ${cells.length ? "grid" : ""}` });
  block.dataset.kind = kind;
  for (const [row, column, rows, columns, own] of cells) {
    block.append(
      make("div", { style: `grid-area: ${row + 1} / ${column + 1} / span ${rows} / span ${columns}` }, ...take(own)),
    );
  }
  if (!cells.length) block.append(...take(count));
  return block;
}

function clearLines(note) {
  [lines, chosen] = [[], null];
  ui.lines.replaceChildren(make("p", { className: "note" }, note));
  ui.restore.disabled = ui.remove.disabled = true;
}

function showLines(page) {
  clearLines(page.problem ?? "No text was found on this page.");
  if (!page.lines.length) return;
  lines = page.lines;
  drawPlaces(page.size, lines);
  lines.forEach((line, index) => {
    line.index = index;
    line.field = make("textarea", {
      rows: 1,
      value: shownText(line),
      spellcheck: false,
      autocapitalize: "off",
      dir: "auto",
      maxLength: options.longestLine,
      line,
    });
    paint(line);
  });
  const fields = lines.map((line) => line.field);
  ui.lines.replaceChildren(
    ...page.blocks.filter(({ count }) => count).map((block) => blockOf(block, (count) => fields.splice(0, count))),
  );
  ui.lines.scrollTo(0, 0);
}

function showChosen() {
  bringInto(ui.viewport, chosen.place);
  showCloseUp(chosen);
}

function focusLine(line) {
  line?.field.focus({ preventScroll: true });
  if (line) bringInto(ui.lines, line.field);
}

// `save(line)` is called whenever a line's correction changes.
function listenToLines(save) {
  function setCorrection(line, correction) {
    const changed = correction !== line.correction;
    line.correction = correction;
    if (line.field.value !== shownText(line)) line.field.value = shownText(line);
    paint(line);
    if (changed) save(line);
  }
  function commit(line, accept) {
    const text = line.field.value
      .replace(/[\n\t]+/g, " ")
      .replace(/\p{Surrogate}/gu, UNREAD)
      .trim();
    if (text === shownText(line).trim())
      setCorrection(line, accept && text && needsCheck(line) ? line.text : line.correction);
    else setCorrection(line, text === asRead(line) ? null : text);
  }
  ui.lines.addEventListener("focusin", ({ target: { line } }) => {
    if (!line) return;
    const before = chosen ?? lines[0];
    chosen = line;
    [before, line].forEach(paint);
    showChosen();
  });
  ui.lines.addEventListener("focusout", ({ target: { line } }) => lines.includes(line) && commit(line));
  ui.lines.onpaste = (event) => event.stopPropagation(); // Office copies a picture with its text, which is no upload.
  ui.lines.onkeydown = (event) => {
    const { line } = event.target;
    const step = { Enter: event.shiftKey ? -1 : 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!line || event.isComposing || event.keyCode === 229) return; // An input method has these keys.
    if (event.key === "Escape") line.field.value = shownText(line);
    if (!step) return;
    event.preventDefault();
    commit(line, event.key === "Enter");
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) ui.nextDoubt.click();
    else focusLine(lines[line.index + step]);
  };
  for (const [button, correction] of [
    [ui.restore, null],
    [ui.remove, ""],
  ]) {
    button.onclick = () => {
      setCorrection(chosen, correction);
      focusLine(chosen);
    };
  }
}
