// Downloads and copies, which first wait for the corrections to be saved.

// While it waits, the button says so.
function onPress(button, action) {
  button.onclick = guarded(async () => {
    if (button.ariaBusy === "true") return;
    const own = reading;
    showProblems(ui.mishap, []);
    button.ariaBusy = true;
    try {
      await send();
      await action(own);
    } finally {
      button.ariaBusy = false;
    }
  }, ui.mishap);
}

async function download(own, path, query) {
  const edits = own.edits;
  await saveFile(await request(own, "GET", path, { query }));
  if (edits === own.edits && query.kind !== "png" && query.scope !== "file") batch.unsaved = false;
  remember();
}

async function copy(button, text) {
  await navigator.clipboard.writeText(text);
  button.classList.add("copied");
  setTimeout(() => button.classList.remove("copied"), 1500);
}

for (const [kind, caption] of options.formats) {
  const button = ui.formats.appendChild(make("button", { type: "button", className: "download" }, caption));
  onPress(button, (own) =>
    download(own, `sheets/${own.index}/download`, { kind, scope: ui.scope.hidden ? "all" : ui.scope.value }),
  );
}
onPress(ui.labelsChecked, (own) => download(own, "labels", {}));
onPress(ui.labelsAll, (own) => download(own, "labels", { everything: true }));
onPress(ui.copy, async (own) =>
  copy(ui.copy, (await ask(own, "GET", `sheets/${own.index}/texts`))[view === "lines" ? "text" : "markdown"]),
);
onPress(ui.copyAll, async (own) => {
  const response = await request(own, "GET", "sheets/0/download", {
    query: { kind: view === "lines" ? "text" : "markdown" },
  });
  await copy(ui.copyAll, (await response.text()).trimEnd());
});

ui.labels.hidden = !options.hasLabels;
ui.command.textContent = `zoo train ${options.model} FOLDER --out runs/mine`;
ui.expiry.textContent = options.expiry;
