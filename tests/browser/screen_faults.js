// Turns to every page of every list, and names any text that is small, off the screen or on other text.
() => {
  const faults = new Set();
  function look() {
    const boxes = [];
    const texts = document.createTreeWalker(document.getElementById("live"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const { data, parentElement: parent } = texts.currentNode;
      const isShown = parent.checkVisibility({ visibilityProperty: true });
      if (!data.trim() || !isShown || parent.closest("svg, .visually-hidden, .screen-controls")) continue;
      const size = parseFloat(getComputedStyle(parent).fontSize);
      if (size < 24) faults.add(`small: ${data}`);
      const range = new Range();
      range.selectNode(texts.currentNode);
      for (const { left, right, top, bottom } of range.getClientRects()) {
        const middle = (top + bottom) / 2;
        const box = { left, right, top: middle - size / 2, bottom: middle + size / 2, data };
        if (left < 0 || right > innerWidth || box.top < 0 || box.bottom > innerHeight) faults.add(`off: ${data}`);
        const hit = boxes.find(
          (one) => one.left < right - 1 && left < one.right - 1 && one.top < box.bottom && box.top < one.bottom,
        );
        if (hit) faults.add(`${data} is on ${hit.data}`);
        boxes.push(box);
      }
    }
    const page = document.documentElement;
    if (page.scrollHeight > innerHeight || page.scrollWidth > innerWidth) faults.add("it scrolls");
  }
  look();
  const result = document.querySelector("[data-shown-until]");
  if (result) for (const hidden of [false, true]) (result.hidden = hidden), look();
  for (const list of document.querySelectorAll("#strip, #purses, #boards")) {
    for (const page of list.children) {
      for (const other of list.children) other.hidden = other !== page;
      look();
    }
  }
  return [...faults];
}
