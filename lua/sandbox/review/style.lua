-- The page's style sheet. A status has a sign and a word as well as its colour.
return [[
* { box-sizing: border-box }
body { margin: 0; background: #f4f5f7; color: #1f2933; overflow-wrap: anywhere;
  font: 16px/1.5 system-ui, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif }
main { max-width: 880px; margin: 0 auto; padding: 24px 20px 48px }
h1 { margin: 0; font-size: 2rem; line-height: 1.2 }
h2 { margin: 40px 0 12px; font-size: 1.35rem }
h3 { margin: 0; font-size: 1.1rem }
h4 { margin: 16px 0 4px; font-size: .8rem; letter-spacing: .04em; text-transform: uppercase }
p { margin: 6px 0 }
a { color: inherit; text-decoration-color: #9aa3ad }
ul { margin: 0; padding: 0; list-style: none }
code { padding: 1px 5px; border-radius: 4px; background: #eef1f4;
  font: .9em ui-monospace, Menlo, Consolas, monospace }
small, h4, footer, .soft { color: #55606b }
small { font-size: .875rem }
footer { margin-top: 40px; font-size: .875rem }
summary { padding: 8px 0; cursor: pointer; color: #0072b2 }
.typed { white-space: pre-wrap }
.met, .passed { --ink: #00664a; --wash: #ddf3eb }
.missed, .failed { --ink: #a33d00; --wash: #fde8da }
.undecided { --ink: #755200; --wash: #fcf1d2 }
.person, .none { --ink: #55606b; --wash: #eef1f4 }
header, .card { margin-bottom: 12px; padding: 16px 20px; border-radius: 10px; background: #fff }
.card { border: 1px solid #dfe3e8 }
header { background: var(--wash) }
header h1 { color: var(--ink) }
.badge { flex: none; min-width: 9.6em; padding: 1px .7em; border-radius: 1em;
  background: var(--wash); color: var(--ink);
  font-size: .8rem; font-weight: 600; text-align: center; white-space: nowrap }
.row { display: flex; gap: 12px; align-items: baseline }
.row > div, .row > h3 { flex: 1; min-width: 0 }
.rows > li { padding: 8px 0; border-top: 1px solid #e8ebee }
.rows > li:first-child { border-top: 0 }
.rows small { display: block }
.steps { display: flex; gap: 8px; margin-bottom: 12px }
.steps > li { flex: 1; padding: 8px 12px; border-radius: 8px; background: #eef1f4 }
.steps small { display: block }
figure { margin: 12px 0 0 }
figure.card { padding: 8px }
svg { display: block; width: 100%; height: auto }
.narrow { display: none }
@media (max-width: 620px) {
  main { padding: 12px 10px 32px }
  h1 { font-size: 1.55rem }
  header, .card { padding: 14px }
  .row { display: flow-root }
  .badge { float: right; min-width: 0; margin: 2px 0 0 8px }
  .steps { flex-direction: column }
  .card figure { margin-inline: -10px }
  figure.card { padding: 4px }
  .narrow { display: block }
  .wide { display: none }
}
@media print {
  body { background: #fff }
  figure, li { break-inside: avoid }
}
]]
