// Plays a compiled story at random in inkjs, and prints each play as a line of JSON.
//   node inkjs.js STORY.json PLAYS [VARIABLE]    VARIABLE is set to the play's number
const { Story } = require("inkjs");
const [path, count, numbered] = process.argv.slice(2);
const json = require("fs").readFileSync(path, "utf8").replace(/^\uFEFF/, "");
const story = new Story(json);
const names = [...json.split('"global decl"').slice(1).join().matchAll(/"VAR=":"([^"]+)"}/g)];

let state = 1;
const below = (bound) => (state = (state * 48271) % 2147483647) % bound;

function variable(name) {
  const value = story.variablesState.$(name);
  return typeof value === "object" ? value.toString() : value;
}

function play(number) {
  const result = { path: [], transcript: "", variables: {} };
  story.ResetState();
  story.onError = (message) => (result.error = message);
  if (numbered) story.variablesState.$(numbered, number);
  for (;;) {
    while (story.canContinue) {
      result.transcript += story.Continue();
      const tags = story.currentTags;
      if (tags.length) result.transcript += `# tags: ${tags.join(", ")}\n`;
    }
    const choices = story.currentChoices;
    if (result.error || !choices.length || result.path.length === 200) break;
    const option = below(choices.length);
    result.transcript += `\n${choices.map((it, i) => `${i + 1}: ${it.text}\n`).join("")}?> `;
    result.path.push(option + 1);
    story.ChooseChoiceIndex(option);
  }
  if (/[^\n]$/.test(result.transcript)) result.transcript += "\n";
  for (const [, name] of names) result.variables[name] = variable(name);
  return result;
}

for (let number = 1; number <= count; number++) console.log(JSON.stringify(play(number)));
