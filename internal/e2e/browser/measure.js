// Runs in a frame's parent page, and reports what would make the report in the frame hard to read.

/** @param {string} colour as rgb(...) @returns {number} its relative luminance */
function luminance(colour) {
  const [r, g, b] = colour.match(/[\d.]+/g).map((part) => {
    const c = part / 255;
    return c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

/** @param {Element} element @returns {string} the colour behind it */
function background(element) {
  const colour = getComputedStyle(element).backgroundColor;
  return colour === "rgba(0, 0, 0, 0)" ? background(element.parentElement) : colour;
}

/** @param {Document} page @returns {{Faults: string[], Text: string, Dark: boolean}} */
function measure(page) {
  const faults = [];
  const width = page.documentElement.clientWidth;
  const phoneScreen = 640;
  if (page.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");
  if (page.querySelector("h2").getBoundingClientRect().bottom > phoneScreen * 0.8) {
    faults.push("the totals fill the first screen");
  }
  page.querySelectorAll("details").forEach((details) => (details.open = true));

  const labels = [];
  const walker = page.createTreeWalker(page.body, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const range = page.createRange();
    range.selectNode(node);
    const box = range.getBoundingClientRect();
    const element = node.parentElement;
    const text = node.data.trim();
    if (text === "" || box.width === 0) continue;

    const style = getComputedStyle(element);
    const inChart = element.closest("svg") !== null;
    const card = (element.closest("section, dl") ?? page.body).getBoundingClientRect();
    const size = parseFloat(style.fontSize) * (inChart ? element.getScreenCTM().a : 1);
    const [dark, light] = [luminance(inChart ? style.fill : style.color), luminance(background(element))].sort((a, b) => a - b);
    if (box.left < card.left || box.right > card.right) faults.push(`"${text}" is cut off`);
    if (size < 12) faults.push(`"${text}" is ${size} px`);
    if ((light + 0.05) / (dark + 0.05) < 4.5) faults.push(`"${text}" has too little contrast`);
    if (inChart) {
      const overlaps = (other) =>
        box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom;
      if (labels.some(overlaps)) faults.push(`"${text}" overlaps another label`);
      labels.push(box);
    }
  }
  return { Faults: faults, Text: page.body.innerText, Dark: luminance(background(page.body)) < 0.5 };
}

addEventListener("load", () => {
  const result = measure(document.querySelector("iframe").contentDocument);
  document.querySelector("iframe").contentDocument.querySelectorAll("details").forEach((details) => (details.open = false));
  fetch("/result", { method: "POST", body: JSON.stringify(result) });
});
