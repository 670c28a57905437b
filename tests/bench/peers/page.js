// Prints the least seconds from a moved slider to the redrawn page, and then the page's finding.
const { launch, open } = require("../../web/browser.js");

const MOVES = 9;

/** Runs in the page. */
function timeOneMove(step) {
  const slider = document.querySelector("#knobs [type=range]");
  const start = performance.now();
  slider.stepUp(step);
  slider.dispatchEvent(new Event("input"));
  return new Promise((resolve) => {
    const check = () =>
      document.body.dataset.state === "done" && resolve(performance.now() - start);
    new MutationObserver(check).observe(document.body, { attributes: true });
  });
}

(async () => {
  const browser = await launch();
  const { page } = await open(browser, process.argv.slice(2));
  const times = [];
  for (let move = 0; move < MOVES; move++)
    times.push(await page.evaluate(timeOneMove, move % 2 ? -1 : 1));
  console.log(Math.min(...times) / 1000, await page.textContent(".finding"));
  await browser.close();
})();
