// Gives every fault in how the page now lies on the screen.
async () => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  for (const animation of document.getAnimations())
    if (animation.effect.getTiming().iterations < Infinity) animation.finish();
  const faults = [];
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const shown = (element) => element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest(".spoken, select, textarea, noscript");
  const within = (inner, outer) => inner.left >= outer.left - 1 && inner.right <= outer.right + 1;

  if (document.documentElement.scrollWidth > innerWidth) faults.push("The page scrolls sideways.");

  // No amount, and no word of an ordinary length, is broken, cut off, or too small to read.
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode());) {
    const parent = node.parentElement;
    // These are meant to break anywhere, or to end in an ellipsis.
    if (!shown(parent) || parent.closest("code, .invitation strong, .top h1, .not-you, .recent strong, .leaders bdi, .team-badge, .column")) continue;
    const box = parent.closest("button, li, td, .step, .spotlight, .panel, .board, main, body");
    for (const found of node.data.matchAll(/[$£]?\d[\d,.]*\d|\d|(?<=^|\s)\p{Script=Latin}{2,16}(?!\p{L})/gu)) {
      const range = new Range();
      range.setStart(node, found.index);
      range.setEnd(node, found.index + found[0].length);
      const pieces = [...range.getClientRects()].filter((piece) => piece.width);
      const frame = getComputedStyle(box).display === "contents" ? document.body : box;
      if (new Set(pieces.map((piece) => piece.top)).size > 1) faults.push(`"${found[0]}" is broken.`);
      else if (pieces[0] && !parent.closest(".chip") && !within(pieces[0], frame.getBoundingClientRect()))
        faults.push(`"${found[0]}" sticks out.`);
      if (!parent.closest("svg") && parseFloat(getComputedStyle(parent).fontSize) < 9.5) faults.push(`"${found[0]}" is tiny.`);
    }
  }

  // The question and its buttons are in view together, with nothing on top of them.
  if (root === document.body) {
    for (const element of [
      ...document.querySelectorAll(".headline .message, .controls :is(button, a, input, .spotlight, .tally)"),
    ].filter(shown)) {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
      if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight || !element.contains(onTop))
        faults.push(`"${element.textContent}" is out of view.`);
    }
    const board = document.querySelector(".board")?.getBoundingClientRect();
    if (board?.width && board.height < 100) faults.push("The board is squeezed out.");
  }
  return [...new Set(faults)];
};
