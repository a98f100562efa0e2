state:
  volume: 0.5
  list: []
  items: [Rope]
  chosen: null
  player: {level: 3}
  not a name: 1
components:
  card:
    props: {heading: "", color: {choices: [pale, dark]}}
    events: [pick]
    root:
      type: panel
      children: [{type: text, id: name, text: "${heading}"}]
root:
  type: panel
  children:
    - {type: slider, id: volume, bind: volume}
    - {type: card, id: hero}
    - {type: text, id: it's "odd"}
    - {type: text, id: row, for: item in items}
