// Browsers offer `navigator.clipboard` only to HTTPS and to localhost.
if (!navigator.clipboard) {
  const writeText = async (text) => {
    const fill = (event) => {
      event.preventDefault();
      event.clipboardData.setData("text/plain", text);
    };
    const focused = document.activeElement;
    // Safari copies only while something is selected.
    const box = Object.assign(document.createElement("textarea"), { value: " ", readOnly: true });
    box.style = "position: fixed; top: 0; opacity: 0";
    box.addEventListener("copy", fill);
    document.body.append(box);
    box.select();
    const copied = document.execCommand("copy");
    box.remove();
    focused?.focus({ preventScroll: true });
    if (!copied) throw new Error("The browser refused to copy.");
  };
  Object.defineProperty(navigator, "clipboard", { value: { writeText } });
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest(".copyable button");
  if (!button) return;
  const copying = navigator.clipboard.writeText(button.closest(".copyable").querySelector("code").textContent);
  button.textContent = await copying.then(() => "Copied", () => "Not copied");
  setTimeout(() => (button.textContent = "Copy"), 1500);
});
