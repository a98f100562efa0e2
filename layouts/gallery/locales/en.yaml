page:
  overview: Overview
  controls: Controls
  forms: Forms
  lists: Lists
  popups: Popups
  layout: Layout
  languages: Languages
  skins: Skins
  motion: Motion
  effects: Effects
  charts: Charts
  nodes: Nodes
  game: Game kit
  tool: Tool kit
quest:
  name: The old mill
  story: "Welcome back, [b]{name}[/b]. The lantern has gone out, and nobody has seen the miller since Tuesday."
  accept: Accept
  later: Later
