// The page's picture with an outline for each line, and the close-up of the chosen one.
const MOST_ZOOM = 12;
const CLOSE_UP_HEIGHT = 40;
let zoom = 1; // 1 fits the page's width.

function clearPicture() {
  URL.revokeObjectURL(ui.picture.src);
  ui.picture.removeAttribute("src");
  ui.picture.hidden = true;
  ui.places.replaceChildren();
  showCloseUp(null);
}

async function showPicture(blob) {
  ui.picture.src = URL.createObjectURL(blob);
  await new Promise((resolve) => (ui.picture.onload = resolve));
  ui.picture.hidden = false;
}

function drawPlaces(size, lines) {
  ui.places.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
  for (const line of lines) {
    line.place = document.createElementNS(ui.places.namespaceURI, "polygon");
    line.place.setAttribute("points", line.polygon.join(" "));
  }
  ui.places.replaceChildren(...lines.map((line) => line.place));
}

// The point under the pointer, or else the middle or the chosen line, stays in view.
function setZoom(wanted, pointer) {
  const frame = ui.viewport.getBoundingClientRect();
  const [x, y] = pointer
    ? [pointer.clientX - frame.left, pointer.clientY - frame.top]
    : [frame.width / 2, frame.height / 2];
  const [left, top, before] = [ui.viewport.scrollLeft, ui.viewport.scrollTop, zoom];
  zoom = Math.min(Math.max(wanted, 0.25), MOST_ZOOM);
  ui.canvas.style.width = `${zoom * 100}%`;
  ui.viewport.scrollTo(((left + x) * zoom) / before - x, ((top + y) * zoom) / before - y);
  if (!pointer && chosen) bringInto(ui.viewport, chosen.place);
}

// Scrolls only `frame`, and only if `target` is not wholly in it.
function bringInto(frame, target) {
  const [outer, inner] = [frame, target].map((one) => one.getBoundingClientRect());
  const shift = (start, end, size) =>
    inner[start] >= outer[start] && inner[end] <= outer[end]
      ? 0
      : inner[start] - outer[start] - Math.max(8, (outer[size] - inner[size]) / 2);
  frame.scrollBy(shift("left", "right", "width"), shift("top", "bottom", "height"));
}

// Upright, however the line lies on the page.
function showCloseUp(line) {
  ui.closeUp.hidden = !line || ui.picture.hidden;
  ui.hint.hidden = !ui.closeUp.hidden;
  if (ui.closeUp.hidden) return;
  const { width, height } = ui.places.viewBox.baseVal;
  const [start, end, below] = [0, 1, -1].map((corner) => {
    const [x, y] = line.polygon.at(corner);
    return [(x * ui.picture.naturalWidth) / width, (y * ui.picture.naturalHeight) / height];
  });
  const [along, down] = [end, below].map(([x, y]) => [x - start[0], y - start[1]]);
  const shape = Math.min(Math.hypot(...along) / (Math.hypot(...down) || 1), 200);
  const tall = Math.min(CLOSE_UP_HEIGHT, Math.max(20, ui.strip.clientWidth / (shape + 0.4) - 1));
  const [long, margin, sharp] = [tall * shape, tall / 8, 2];
  Object.assign(ui.closeUp, { width: (long + 2 * margin) * sharp, height: (tall + 2 * margin) * sharp });
  ui.closeUp.style.width = `${long + 2 * margin}px`;
  const toPicture = new DOMMatrix([along[0] / long, along[1] / long, down[0] / tall, down[1] / tall, ...start]);
  const pen = Object.assign(ui.closeUp.getContext("2d"), { imageSmoothingQuality: "high" });
  pen.setTransform(new DOMMatrix().scale(sharp).translate(margin, margin).multiply(toPicture.inverse()));
  pen.drawImage(ui.picture, 0, 0);
}

function listenToPicture(pick) {
  ui.zoomIn.onclick = () => setZoom(zoom * 1.5);
  ui.zoomOut.onclick = () => setZoom(zoom / 1.5);
  ui.fit.onclick = () => setZoom(1);
  ui.viewport.onkeydown = (event) =>
    event.ctrlKey ||
    event.metaKey ||
    { "+": ui.zoomIn, "=": ui.zoomIn, "-": ui.zoomOut, 0: ui.fit }[event.key]?.click();
  ui.viewport.onwheel = (event) => {
    if (!event.ctrlKey) return; // A pinch on a touchpad comes as this too.
    event.preventDefault();
    setZoom(zoom * Math.exp(-Math.min(Math.max(event.deltaY, -30), 30) / 100), event);
  };
  let dragged = 0;
  ui.viewport.onpointerdown = () => (dragged = 0);
  ui.canvas.onpointermove = (event) => {
    if (event.pointerType !== "mouse" || event.buttons !== 1) return;
    dragged += Math.hypot(event.movementX, event.movementY);
    ui.viewport.scrollBy(-event.movementX, -event.movementY);
  };
  ui.places.onclick = ({ target }) =>
    dragged < 6 && target !== ui.places && pick([...ui.places.children].indexOf(target));
}
