menu:
  tagline: The last fires of the grove
  play: Play
  quit: Quit
  return: Main menu
  best: Best score {score}
hint:
  select: Select
  back: Back
  page: Next page
  use: Use or wear
  move: Move
  discard: Discard
  skip: Skip
  continue: Continue
settings:
  title: Settings
  general: General
  controls: Controls
  language: Language
  fullscreen: Full screen
  shake: Screen shake
  nameplates: Nameplates
  master: Overall volume
  music: Music
  effects: Effects
  unset: Not set
  press: {keyboard: Press a key…, pad: Press a button…}
  reset: Restore defaults
  done: Done
action:
  move_up: Move up
  move_left: Move left
  move_down: Move down
  move_right: Move right
  bolt: Fire bolt
  dash: Dash
  nova: Nova
  potion: Drink a potion
  spells: Spells
  skills: Skills
  inventory: Inventory
  pause: Pause
hud:
  score: Score
  wave: Wave {number}
  remaining: "{number} to go"
  cleared: Cleared
pause: {title: Paused, resume: Resume}
game_over:
  title: The fire goes out
  wave: Wave
  best: Best
  new_best: A new best score!
  again: Try again
dialogue:
  keeper: Orrin, the keeper
  welcome: >-
    You came, {name}.[pause=0.4] Good.[pause=0.2] Four fires are all that is left of the grove,
    and the [shake]dark[/shake] has noticed.[page]
    Keep moving, and your [color=$accent_text]bolts[/color] will find the nearest foe.
    If they hem you in, answer with a [wave][color=$accent_text]nova[/color][/wave].[page]
    I have left a ruby and a ring in your [color=$accent_text]inventory[/color]. Wear them.
    Now hush.[pause=0.5] [speed=0.3]Here they come.[/speed]
naming: {title: "Who tends the fire?", begin: Begin}
spell: {ember: Ember, fan: Fan, lance: Lance, wreath: Wreath, cinders: Cinders}
skills: {points: "Points to spend: {number}", learn: Hold to learn, explain: Explain, zoom: Zoom}
term:
  power: The harm that each [tip=spell]spell[/tip] does.
  haste: How soon you can cast a [tip=spell]spell[/tip] again.
  speed: How fast you walk.
  spell: Each strikes its own balance of [tip=power]power[/tip] and [tip=haste]haste[/tip].
monster: {mossling: Mossling, duskwing: Duskwing, cairn: Old Cairn}
inventory: {worn: Worn, bag: Bag}
stat: {power: Power, haste: Haste, speed: Speed, health: Health}
rarity: {common: Common, rare: Rare, epic: Epic}
item:
  ash_staff: {name: Ash staff, lore: "A walking stick, with ambitions."}
  sun_staff: {name: Staff of noon, lore: Cut from the one tree that cast no shade.}
  copper_ring: {name: Copper ring, lore: "It turns the finger green, and quick."}
  moon_ring: {name: Moon ring, lore: It is always a moment ahead of its wearer.}
  ruby: {name: Hearth ruby, lore: Still warm from the first fire of the grove.}
  jade: {name: River jade, lore: It has never learnt to keep still.}
  potion: {name: Rosehip potion, lore: Orrin will not say what else is in it.}
