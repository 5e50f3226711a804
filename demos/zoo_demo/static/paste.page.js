// A file or picture pasted anywhere goes to the open tab's drop zone.
document.addEventListener("paste", (event) => {
  const zone = [...document.querySelectorAll(".drop-zone")].find((zone) => zone.offsetParent);
  const input = zone?.querySelector("input[type=file]");
  if (!input || !event.clipboardData.files.length) return;
  event.preventDefault();
  input.files = event.clipboardData.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
});
