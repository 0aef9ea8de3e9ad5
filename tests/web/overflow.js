// Returns the texts that stick out of the box that they are drawn on, or lie over another text,
// and the buttons that a style has put out of reach.
() => {
  const SLACK = 2 * Math.max(1, innerWidth / 1280);
  const CLEAR = "rgba(0, 0, 0, 0)";
  const faults = [], placed = [];

  function holder(element) {
    if (element instanceof SVGElement) {
      const sign = element.matches("text") && element.parentNode.querySelector(":scope > :is(rect, .sign)");
      return sign || holder(element.parentElement);
    }
    const { backgroundColor, overflow } = getComputedStyle(element);
    const isBox = backgroundColor !== CLEAR || overflow !== "visible" || element.matches("main");
    return isBox ? element : holder(element.parentElement);
  }

  // The referee's question about a new phone floats, until the page is scrolled to its end.
  if (document.querySelector(".referee #knock:not(:empty)")) scrollTo(0, document.body.scrollHeight);

  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const text = node.data.trim(), element = node.parentElement;
    if (!text || !element.checkVisibility() || element.closest("title, textarea")) continue;
    if (getComputedStyle(element).color === CLEAR) continue;
    const box = holder(element), style = getComputedStyle(box), range = new Range();
    const room = box.getBoundingClientRect(), main = element.closest("#banner, main").getBoundingClientRect();
    const table = element.closest("table");
    if (table && [table, table.parentElement].some((each) => getComputedStyle(each).overflowX === "auto")) continue;
    range.selectNode(node);
    for (const line of range.getClientRects()) {
      // A line's box is taller than its letters.
      const top = line.top + line.height / 4, bottom = line.bottom - line.height / 4, left = line.left;
      if (style.webkitLineClamp !== "none" && top > room.bottom - SLACK) continue; // It ends in "…".
      const right = style.textOverflow === "ellipsis" ? Math.min(line.right, room.right) : line.right;
      const across = Math.max(room.left - left, right - room.right, main.left - left, right - Math.min(main.right, innerWidth));
      const down = style.overflowY === "auto" ? 0 : Math.max(room.top - top, bottom - room.bottom);
      if (Math.max(across, down) > SLACK) faults.push(`"${text}" sticks out`);
      if (element instanceof SVGElement || element.closest(".scrolls")) continue;
      const under = placed.find((other) => other.node !== node &&
        Math.min(right - other.left, other.right - left, bottom - other.top, other.bottom - top) > SLACK);
      if (under) faults.push(`"${text}" lies over "${under.text}"`);
      placed.push({ node, text, left, right, top, bottom });
    }
  }
  for (const button of document.querySelectorAll("main button")) {
    if (getComputedStyle(button).pointerEvents === "none") faults.push(`"${button.textContent}" takes no click`);
  }
  return [...new Set(faults)];
}
