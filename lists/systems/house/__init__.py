"""Rules that are data: a table's own joust, and contests for the whole party.

`schema` is the file's shape, and `terms` its fixed vocabulary. `files` reads, checks and writes a
rule, and holds the `PRESETS`. `interpreter` plays one round of any rule, and `standings` says who
is out and who has won. docs/rules/house.md describes the format.

To run a contest, store the rule (`rule.stored()`, which `Rule.model_validate` reads back), each
entrant's figures, and every answer under its round, slot and purpose. Then replay them:

    game = Game(PRESETS["archery"], (Entrant({"skill": 5}), Entrant({"skill": 2})))
    rounds = game.replay(lambda number, prompt: stored.get((number, prompt.slot, prompt.purpose)))

This returns a `ScriptProgress` for each round that has begun. To play only the open round, call
`play(game.round(state), answers)`, starting from `game.start`.

- `awaited` lists the engine's `Prompt`s that still lack an answer. A slot is an index into the
  entrants. `prompt.asks.check(typed)` reads a real die or a choice, and `prompt.asks.roll(rng)`
  rolls the app's dice or chooses for a rival, by the options' weights.
- A prompt whose `rule.part(prompt.purpose).made_by` is `Maker.ROOM` is the room's vote. Answer
  those with `vote_values`, or roll them if nobody voted. `Maker.DM` is for the DM alone.
- `beats` are the round's `Step`s, one for each choice or roll that anyone made. A step has `picks`
  (slot, option) or `casts` (slot, prompt, value, total, working, outcome, points), and everyone's
  `standings` after it. An outcome has a `label`, a `mark` to draw and a `cry`, which is ready to
  be worded in `step.messages`. A secret choice is in no step until all have chosen.
- `end` is the `State` after the round, or None while answers are awaited. It has each slot's
  `Standing` (points, damage, `out_in`, `why_out`), the next round's `number`, `is_tiebreak`,
  `ending` (None until the contest is over), `winners` and `places`.

`rule.leg(number)` gives a round's name, difficulty and scenery. A rule for two, such as wrestling,
is one bout of two slots: the caller draws the bracket.
"""
