// Files come from the two buttons, a drop, the clipboard or an example, as a list of {name, file, inFolder}.
const isHidden = ({ name }) => /(^|\/)(\.|Thumbs\.db$|desktop\.ini$|__MACOSX\/)/.test(name.replace(/^[^/]*\//, ""));
const isReadable = ({ name }) => options.suffixes.some((suffix) => name.toLowerCase().endsWith(suffix));
const byName = (one, other) => one.name.localeCompare(other.name, "en", { numeric: true });

// The files to send, and a message for the others.
function sortOut(given) {
  const visible = given.filter((one) => !(one.inFolder && isHidden(one))).sort(byName);
  const others = visible.filter((one) => one.inFolder && !isReadable(one));
  const large = visible.filter((one) => !others.includes(one) && one.file.size > options.maxBytes);
  const files = visible.filter((one) => !others.includes(one) && !large.includes(one));
  const refusals = large.map(({ name }) => `${name} is larger than the limit of ${options.maxUpload} MB.`);
  if (others.length)
    refusals.push(`Left out, as neither images nor PDFs: ${others.map(({ name }) => name).join(", ")}.`);
  if (!visible.length) refusals.push("That folder holds no files.");
  return { files, refusals };
}

async function filesIn(entry) {
  const name = entry.fullPath.slice(1);
  if (entry.isFile) return [{ name, file: await new Promise(entry.file.bind(entry)), inFolder: name.includes("/") }];
  const reader = entry.createReader();
  const entries = [];
  for (let some; (some = await new Promise(reader.readEntries.bind(reader))).length;) entries.push(...some);
  return (await Promise.all(entries.map(filesIn))).flat();
}

const asGiven = (file) => ({ name: file.webkitRelativePath || file.name, file, inFolder: !!file.webkitRelativePath });

function listenForFiles(take, guarded) {
  ui.chooseFiles.onclick = () => ui.files.click();
  ui.chooseFolder.onclick = () => ui.folder.click();
  for (const input of [ui.files, ui.folder]) {
    input.onchange = guarded(() => {
      const given = [...input.files].map(asGiven);
      input.value = ""; // So that the same file can be chosen again.
      return given.length || input === ui.folder ? take(given) : null;
    });
  }
  const tab = element.closest(".page");
  tab.ondragover = tab.ondragleave = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    element.classList.toggle("dragging", event.type === "dragover");
  };
  tab.ondrop = guarded(async (event) => {
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    if (!items.length) return;
    event.preventDefault();
    element.classList.remove("dragging");
    const found = items.map((item) =>
      item.webkitGetAsEntry() ? filesIn(item.webkitGetAsEntry()) : asGiven(item.getAsFile()),
    );
    await take((await Promise.all(found)).flat());
  });
  tab.onclick = guarded(async (event) => {
    const source = event.target.closest(".example-images button")?.querySelector("img").src;
    if (source)
      await take([{ name: decodeURIComponent(source).split(/[/\\]/).pop(), file: await (await fetch(source)).blob() }]);
  });
}
