// It is the oldest kind of script, so that a browser that can run none of the others runs this.

function sayTooOld() {
  var banner = document.getElementById("trouble");
  banner.textContent = "This browser is too old for this page. The screen needs Chromium 68, and a seat iOS 15 or Chromium 90.";
  banner.hidden = false;
}

if (!("noModule" in document.createElement("script") && "AbortController" in window && "ResizeObserver" in window)) sayTooOld();

addEventListener("error", function (event) {
  if (/SyntaxError/.test(event.message)) sayTooOld();
});
