// Sweeps one cell of a sheet in HyperFormula. Prints the seconds that one recalculation takes, then
// the sum of the results.
//   node sheet.js SHEET.json CASES
const { HyperFormula } = require("hyperformula");
const [path, cases] = process.argv.slice(2);
const sheet = HyperFormula.buildFromArray(JSON.parse(require("fs").readFileSync(path, "utf8")), {
  licenseKey: "gpl-v3",
  smartRounding: false,
  undoLimit: 0,
});

function sweep(count) {
  let sum = 0;
  for (let i = 1; i <= count; i++) {
    sheet.setCellContents({ sheet: 0, row: 0, col: 0 }, [[1 + i / 1000000]]);
    sum += sheet.getCellValue({ sheet: 0, row: 0, col: 4 });
  }
  return sum;
}

sweep(100); // so that the JIT is warm
const start = process.cpuUsage();
const sum = sweep(Number(cases));
console.log(process.cpuUsage(start).user / 1e6 / cases, sum);
