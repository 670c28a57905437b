# The alignment report's keys. Without an ally, relatedness is null and blank.
$ sandbox scripts/cards_alignment.lua --quiet --trials 20 >/dev/null 2>&1
$ grep -o '^  "[a-zA-Z0-9]*"' out/cards_alignment.json | tr -d ' \n'; echo
"alignmentPermille""base""cells""dead""id""ownOf""owner""seeds""v0"
$ grep '"v0"' out/cards_alignment.json
  "v0": {"autonomy": ..., "competence": 1000, "relatedness": null}
$ head -2 out/cards_alignment.csv
knob,step,note,dAutonomy,dCompetence,dRelatedness
energyMax,1,energy each turn,200,0,

# An ally gives it a knob.
$ sandbox scripts/cards_alignment.lua --quiet --trials 20 --set allyAttack=2 >/dev/null 2>&1
$ grep '"relatedness": \[' out/cards_alignment.json
    "relatedness": [..."allyAttack"]

# An unread knob is told from an inactive one.
$ sed 's/"playerHp"/"strike.rally"/' config/alignment.json >rally.json
$ sandbox scripts/cards_alignment.lua --quiet --trials 20 --alignment rally.json 2>&1 | grep 'is dead:'
strike.rally is dead: this fight never reads it
enemyAttack is dead: it is read, but has no effect here; it wakes at 11

$ sandbox scripts/cards_players.lua --quiet --trials 200 | grep -i interface
no interface, so blank and not 0: socialiser

# Findings are warnings.
$ sandbox scripts/cards_balance.lua --quiet --trials 200 --strict 2>&1 >/dev/null
WARN the enemy: easy-fight: playing cards at random wins 100% of fights; ...
WARN pyre: unplayed-card: it was never played in 1,000 fights: it costs 4, and a turn starts with 3 energy; ...
WARN cleave: outclassed-card: ...: strike over cleave; ...
[3]

# A deck and enemies from spreadsheets.
$ sandbox scripts/cards_balance.lua --quiet --trials 200 --cards config/deck.csv --enemies config/enemies.csv >/dev/null 2>&1
$ grep -c '^warcry,' out/cards_restricted.csv
4
$ printf 'id,cost\nstrike,-1\n' >bad.csv; sandbox scripts/cards_balance.lua --cards bad.csv
bad.csv:2: cost: expected a whole number from 0 to 1,000,000,000, got -1
[1]

# Other mistakes name their file too.
$ sed 's/"p3"/"play3"/' config/alignment.json >odd.json; sandbox scripts/cards_alignment.lua --alignment odd.json
odd.json: strategy.pattern[4]: expected an action: "p0", "p1", ... to play that slot, or "e" to end the turn, got "play3"
[1]
$ echo '{"types": {}}' >none.json; sandbox scripts/cards_players.lua --player-types none.json
none.json: types: expected 1 to 100 entries, got an empty list
[1]
$ printf 'name,enemyHp\nrat,-3\n' >rat.csv; sandbox scripts/cards_balance.lua --enemies rat.csv 2>&1 >/dev/null
...against: "rat": enemyHp: expected a whole number from 1 to 1,000,000,000, got -3
[1]
$ sandbox scripts/cards_alignment.lua --set strike.cost=-1
...strike.cost: expected a whole number from 0 to 1,000,000,000, got -1
[...]
