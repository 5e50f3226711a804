// What is said of a reading, and which controls it leaves.
const sum = (sheets, key) => sheets.reduce((total, sheet) => total + sheet[key], 0);

function showProblems(target, problems) {
  setText(target, problems.join("\n"));
  target.hidden = !problems.length;
}

// `busy` is the share that is done, null if that is unknown, and undefined at rest.
function report(text, busy) {
  ui.report.hidden = !text;
  setText(ui.status, text);
  ui.progress.hidden = ui.cancel.hidden = busy === undefined;
  ui.close.hidden = busy !== undefined;
  ui.resume.hidden = true;
  if (busy) ui.progress.value = busy;
  else ui.progress.removeAttribute("value");
}

function showProgress({ model, stopped, running, progress: { files, sheets, place, done } }) {
  const tried = sheets.length - sum(sheets, "pending");
  const opened = new Set(sheets.map(({ file }) => file)).size;
  const facts = files.length === 1 ? [files[0]] : opened ? [counted(opened, "file")] : [];
  if (running) {
    const step = sheets.length
      ? `reading page ${Math.min(tried + 1, sheets.length)} of ${sheets.length}`
      : place
        ? "waiting"
        : "opening";
    facts.push(stopped ? "cancelling…" : `${step}…`);
    if (place) facts.push(`number ${place + 1} in the queue`);
  } else if (!done) {
    facts.push(sheets.length ? `stopped after ${tried} of ${counted(sheets.length, "page")}` : "not read");
    if (tried) facts.push("downloads hold only those");
  } else {
    const [read, unread] = [sum(sheets, "lines"), sum(sheets, "unread")];
    facts.push(counted(sum(sheets, "read"), "page"), read || unread ? counted(read, "line") : "no text was found");
    if (unread) facts.push(`${counted(unread, "line")} could not be read`);
    facts.push(`read by ${model}`);
  }
  report(done && !sheets.length ? "" : facts.join(" · "), running ? tried / sheets.length || null : undefined);
  ui.resume.hidden = running || done;
  ui.downloads.disabled = running || !sum(sheets, "read");
  ui.copyAll.disabled = ui.downloads.disabled;
}

function showControls({ index, progress: { files, sheets } }) {
  const sheet = sheets[index];
  const own = sheets.filter(({ file }) => file === sheet.file);
  const numbers = [...new Set(sheets.map(({ file }) => file))];
  if (!ui.file.length) ui.file.append(...numbers.map((number) => new Option(files[number], number)));
  ui.file.hidden = ui.scope.hidden = numbers.length < 2;
  ui.paging.hidden = ui.copyAll.hidden = sheets.length < 2;
  [ui.previous.ariaDisabled, ui.next.ariaDisabled] = [index === 0, index === sheets.length - 1];
  ui.number.max = own.at(-1).number;
  setText(ui.count, `of ${ui.number.max}`);
  const doubts = sum(sheets, "doubts");
  setText(ui.nextDoubt, `Next to check (${doubts.toLocaleString("en")})`);
  ui.nextDoubt.ariaDisabled = !doubts;
  ui.checked.checked = sheet.checked;
  ui.checked.disabled = ui.copy.disabled = !sheet.read;
  setText(ui.labelsChecked, `Checked pages (${sum(sheets, "checked")})`);
}
