// Plays a compiled story at random in inkjs. Prints the seconds taken, then the choices a play.
//   node ink.js STORY.json PLAYS
const { Story } = require("inkjs");
const [path, plays] = process.argv.slice(2);
const story = new Story(require("fs").readFileSync(path, "utf8").replace(/^\uFEFF/, ""));

let state = 1;
function play(count) {
  let choices = 0;
  for (let i = 0; i < count; i++) {
    story.ResetState();
    for (story.ContinueMaximally(); story.currentChoices.length; story.ContinueMaximally()) {
      state = (state * 48271) % 2147483647;
      story.ChooseChoiceIndex(state % story.currentChoices.length);
      choices++;
    }
  }
  return choices / count;
}

play(50); // so that the JIT is warm
const start = process.cpuUsage();
const mean = play(Number(plays));
console.log(process.cpuUsage(start).user / 1e6, mean);
