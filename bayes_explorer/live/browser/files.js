// Copying and saving what the page already holds.

const PNG_WIDTH = 1800; // at the least, in pixels

export async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A classroom's plain http address has no clipboard interface, only the older command.
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  document.execCommand("copy");
}

/** Saves some text, or else all of a picture's charts, in the format of the name's ending. */
export async function save(name, text, picture) {
  const format = name.split(".").at(-1);
  // The mark at the front tells a spreadsheet that the text is UTF-8.
  const parts = text ? [format === "csv" ? "\ufeff" : "", text] : [await { svg, png }[format](await placed(picture))];
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob(parts)), download: name }).click();
}

/** A picture's size, and each chart's view and place in it, once their axes have come to rest. */
async function placed(picture) {
  const elements = [...picture.querySelectorAll(".chart")];
  const resting = ({ chart }) => chart.layout && JSON.stringify(chart.shown) === JSON.stringify(chart.goal);
  while (!elements.every((element) => !element.isConnected || resting(element))) await new Promise(requestAnimationFrame);
  const { x, y, width, height } = picture.getBoundingClientRect();
  const charts = elements.map((element) => {
    const box = element.getBoundingClientRect();
    return { view: element.chart.view, left: box.x - x, top: box.y - y };
  });
  return { width, height, charts, paper: charts[0].view.signal("paper") };
}

async function svg({ width, height, charts, paper }) {
  const parts = await Promise.all(charts.map(async ({ view, left, top }) => `<g transform="translate(${left} ${top})">${await view.toSVG()}</g>`));
  const size = `width="${width}" height="${height}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${width} ${height}"><rect ${size} fill="${paper}"/>${parts.join("")}</svg>`;
}

async function png({ width, height, charts, paper }) {
  const scale = Math.max(Math.ceil(PNG_WIDTH / width), 2);
  const canvas = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: paper });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  for (const { view, left, top } of charts) pen.drawImage(await view.toCanvas(scale), Math.round(left * scale), Math.round(top * scale));
  return new Promise((resolve) => canvas.toBlob(resolve));
}
