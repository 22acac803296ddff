// Runs first, in any browser, so it is written in the JavaScript of 2009.
// The page needs Chromium 92, Safari 15.4 or Firefox 98. The plain scoreboard makes do with Chromium 79.
(function () {
  var page = document.getElementById("app");
  if ([].at && window.HTMLDialogElement) return;
  var canBePlain = Object.fromEntries && window.CSS && CSS.supports("width", "max(1px, 2px)");
  if (canBePlain && page.hasAttribute("data-watch-only")) {
    location.replace("/watch/plain");
    return;
  }
  page.style.display = "none";
  document.body.insertAdjacentHTML("afterbegin", page.getAttribute("data-too-old"));
})();
