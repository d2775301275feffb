// @ts-check
// Keeps the parts around a board from shrinking while it is being tapped, so that nothing moves under a finger.

/**
 * Gives a function to call after each drawing. While it is given true, the elements keep their greatest heights.
 * @param {HTMLElement[]} elements
 * @param {AbortSignal} leaving
 */
export function steadyHeights(elements, leaving) {
  const release = () => elements.forEach(({ style }) => (style.minHeight = ""));
  addEventListener("resize", release, { signal: leaving });
  return (/** @type {boolean} */ holds) => {
    if (!holds) return release();
    const heights = elements.map((element) => element.getBoundingClientRect().height);
    elements.forEach(({ style }, place) => heights[place] && (style.minHeight = `${heights[place]}px`));
  };
}
