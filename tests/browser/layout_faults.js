// Names whatever makes a page scroll sideways, and any text that is cut off, squeezed or on other text.
() => {
  const faults = new Set();
  const page = document.documentElement;
  const named = (element) => `${element.localName}.${element.classList}`;
  const frames = new Map();
  // What holds an element: the layer that it floats in, and the box that hides what sticks out.
  function frameOf(element) {
    if (element === page) return { layer: page, left: 0, right: page.scrollWidth, top: -Infinity, bottom: Infinity };
    if (!frames.has(element)) {
      const { position, overflowX, clipPath, textOverflow, webkitLineClamp } = getComputedStyle(element);
      const frame = { ...frameOf(element.parentElement) };
      if (["fixed", "sticky"].includes(position)) frame.layer = element;
      if (clipPath !== "none" || textOverflow === "ellipsis" || webkitLineClamp !== "none") frame.isMeant = true;
      if (["hidden", "clip"].includes(overflowX)) {
        const { left, right, top, bottom, width } = element.getBoundingClientRect();
        Object.assign(frame, { left, right, top, bottom, isMeant: frame.isMeant || width <= 1 });
      } else if (overflowX !== "visible") {
        Object.assign(frame, { layer: element, left: -Infinity, right: Infinity, top: -Infinity, bottom: Infinity });
      }
      frames.set(element, frame);
    }
    return frames.get(element);
  }

  if (page.scrollWidth > page.clientWidth) {
    const shown = [...document.body.querySelectorAll("*")].filter((one) => one.checkVisibility());
    const wide = shown.filter((one) => one.getBoundingClientRect().right > page.clientWidth + 1);
    faults.add(`It scrolls sideways: ${wide.filter((one) => frameOf(one).layer === page).slice(0, 3).map(named)}`);
  }
  const boxes = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: parent } = texts.currentNode;
    const isShown = data.trim() && parent.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    const frame = isShown && !parent.closest("svg, details:not([open]) > :not(summary)") && frameOf(parent);
    if (!frame || frame.isMeant) continue;
    const size = parseFloat(getComputedStyle(parent).fontSize);
    const words = `${named(parent)} “${data.trim().slice(0, 20)}”`;
    const range = new Range();
    range.selectNode(texts.currentNode);
    const lines = range.getClientRects();
    const count = new Set([...lines].map(({ y }) => y)).size;
    if (count > 2 && data.trim().length < 3 * count) faults.add(`${words} is squeezed`);
    for (const { left, right, y, height } of lines) {
      const [top, bottom] = [y + height / 2 - size * 0.4, y + height / 2 + size * 0.4];
      if (left < frame.left - 1 || right > frame.right + 1 || top < frame.top - 1 || bottom > frame.bottom + 1) {
        faults.add(`${words} is cut off`);
      }
      const crosses = (one) => one.top < bottom && top < one.bottom && one.left < right - 1 && left < one.right - 1;
      const hit = boxes.find((one) => one.layer === frame.layer && crosses(one));
      if (hit) faults.add(`${words} is on ${hit.words}`);
      boxes.push({ left, right, top, bottom, words, layer: frame.layer });
    }
  }
  return [...faults];
}
