// Gradio opens a dropdown's list on any key, so Tab would leave it open over the next control.
document.addEventListener(
  "keydown",
  (event) => event.key === "Tab" && event.target.matches("[role=combobox]") && event.stopPropagation(),
  true,
);
