// @ts-check
// Tells a browser that it is too old. This is ES5 and no module, so that it runs where the page cannot be parsed.

(function () {
  // throwIfAborted came with exactly the oldest browsers that can play: Safari 15.4 and Chrome 100.
  var canPlay = "AbortSignal" in window && "throwIfAborted" in AbortSignal.prototype;
  var notice = document.getElementById("too-old");
  if (notice && !(canPlay && "HTMLDialogElement" in window)) notice.removeAttribute("hidden");
})();
