# For each type: the page that explains it, and the widgets that its picture shows.
panel:
  page: layout.md
  children: |
    - type: panel
      class: card row
      children:
        - {type: panel, width: 56, height: 56, background: $accent, border_radius: 8}
        - {type: panel, flex: 1, height: 56, background: $control, border_radius: 8}
text:
  page: text.md
  children: |
    - {type: text, class: title, text: The Old Mill}
    - {type: text, markup: true, text: "Bring a [color=gold]lantern[/color], and [b]do not[/b] wake the miller."}
image:
  page: skins.md#images
  children: |
    - type: panel
      class: row
      children:
        - {type: image, src: art/portrait.png, width: 80, border_radius: 12}
        - {type: image, src: art/portrait.png, width: 80, border_radius: 50%}
        - {type: image, src: art/portrait.png, width: 80, progress: 0.7}
icon:
  page: text.md#icons
  children: |
    - type: panel
      class: row
      children:
        - {type: icon, for: "name in ['heart', 'swords', 'map', 'gem']", name: "${name}", size: 32}
button:
  page: controls.md#button
  children: |
    - type: panel
      class: row
      children:
        - {type: button, class: primary, icon: play, text: Play}
        - {type: button, text: Options}
        - {type: button, class: ghost, text: Credits}
        - {type: button, class: danger, text: Quit}
checkbox:
  page: controls.md#checkbox-and-switch
  children: |
    - {type: checkbox, text: Subtitles, value: true}
    - {type: checkbox, text: Invert the camera}
switch:
  page: controls.md#checkbox-and-switch
  children: |
    - {type: switch, text: V-sync, value: true}
    - {type: switch, text: Full screen}
radio_group:
  page: controls.md#radio_group
  children: |
    - {type: radio_group, options: [Story, Normal], value: Normal}
    - {type: radio_group, class: segmented, options: [Low, Medium, High], value: High}
slider:
  page: controls.md#slider
  children: |
    - {type: slider, text: Volume, value: 70, max: 100, step: 5}
plot:
  page: plots.md
  children: |
    - type: plot
      x_label: Day
      series:
        - {y: [3, 5, 4, 8, 7, 11, 10], label: Wood}
        - {y: [1, 2, 4, 3, 5, 4, 6], label: Stone, kind: bars}
color_bar:
  page: plots.md#colour-maps
  children: |
    - {type: color_bar, colormap: magma, value_range: [0, 400], label: Kelvin, orientation: horizontal}
progress:
  page: controls.md#progress
  children: |
    - {type: progress, value: 0.6}
    - {type: progress, class: success, shape: radial, value: 0.75, text: 75%}
tabs:
  page: controls.md#tabs
  children: |
    - type: tabs
      children:
        - {type: text, title: Quests, text: Find the miller's key.}
        - {type: text, title: Map, text: You are here.}
        - {type: text, title: Bag, text: It is empty.}
key_capture:
  page: controls.md#key_capture
  children: |
    - {type: key_capture, value: ctrl+s, align_self: start}
prompt:
  page: controls.md#prompt
  children: |
    - {type: prompt, action: accept, text: Select}
    - {type: prompt, keys: [e, pad_x], text: Open the chest}
text_input:
  page: editing.md
  children: |
    - {type: text_input, icon: search, placeholder: Search the bestiary}
    - {type: text_input, icon: lock, password: true, value: acorn-and-oak}
text_area:
  page: editing.md
  children: |
    - {type: text_area, rows: 3, value: "Day 12. The bridge is out, so we are going round by the marsh.\nWren has the lantern."}
number_input:
  page: editing.md
  children: |
    - {type: number_input, value: 12.5, min: 0, step: 0.5, unit: kg, width: 180}
scroll:
  page: lists.md#scroll
  children: |
    - type: scroll
      class: card
      height: 130
      children:
        - {type: text, for: n in range(12), text: "Chapter ${n + 1}"}
list:
  page: lists.md#list
  children: |
    - type: list
      height: 130
      value: 2
      children:
        - {type: text, for: n in range(1000000), text: "Rank ${n + 1}", padding: [6, 8]}
table:
  page: tables.md
  children: |
    - type: table
      height: 130
      columns: [name, {field: price, width: 100, align: end, format: ","}]
      rows: [{name: Rope, price: 4}, {name: Ember blade, price: 2400}, {name: Lamp, price: 18}]
      sort_by: name
tree:
  page: lists.md#tree
  children: |
    - type: tree
      height: 120
      nodes:
        - {text: Weapons, icon: swords, open: true, children: [Dagger, Short bow]}
        - {text: Food, icon: apple, children: [Bread]}
split:
  page: lists.md#split
  children: |
    - type: split
      height: 100
      value: 0.35
      children:
        - {type: text, text: Files, padding: 12, background: $surface}
        - {type: text, text: Preview, padding: 12, background: $surface}
dock:
  page: tools.md#dock
  children: |
    - type: dock
      height: 130
      initial: {row: [{tabs: [Files, Find], size: 190}, Scene]}
      children:
        - {type: text, title: Files, text: cave.map, padding: 12}
        - {type: panel, title: Find}
        - {type: panel, title: Scene}
file_dialog:
  page: tools.md#file_dialog
menu_bar:
  page: tools.md#menu_bar
  children: |
    - type: menu_bar
      options:
        - {label: File, options: [Open, Save]}
        - {label: Edit, options: [Undo, Redo]}
        - {label: View, options: [Grid]}
dropdown:
  page: popups.md#dropdown
  height: 180
  children: |
    - {type: dropdown, options: [Alder, Juniper, Wren], value: Juniper, open: true, width: 200}
menu:
  page: popups.md#menu
  height: 200
  children: |
    - type: button
      text: Camp
      align_self: start
      children:
        - type: menu
          open: true
          options:
            - {label: Save, icon: save, shortcut: mod+s}
            - {label: Rest, options: [An hour, Until dawn]}
            - "-"
            - {label: Break camp, danger: true}
radial_menu:
  page: popups.md#radial_menu
  height: 340
  children: |
    - type: radial_menu
      open: true
      title: Weapons
      value: Bow
      options:
        - {label: Sword, icon: sword}
        - {label: Bow, icon: bow-arrow}
        - {label: Wand, icon: wand}
        - {label: Axe, icon: axe}
        - {label: Bomb, icon: bomb, danger: true}
keyboard:
  page: editing.md#typing-by-pad
  children: |
    - {type: text_input, value: Wren}
    - {type: keyboard}
dialog:
  page: popups.md#dialog
  height: 220
  children: |
    - type: dialog
      open: true
      title: Leave the camp?
      text: The fire will go out.
      children:
        - {type: button, slot: footer, text: Stay}
        - {type: button, slot: footer, text: Leave, class: primary}
window:
  page: popups.md#window
  height: 170
  children: |
    - type: window
      title: Bag
      width: 260
      children:
        - {type: text, for: "name in ['Rope', 'Lamp']", text: "${name}"}
toast:
  page: popups.md#toast
  height: 100
  children: |
    - {type: toast, text: Game saved, tone: success, placement: bottom}
tooltip:
  page: popups.md#tooltip
  children: |
    - type: button
      text: Rest
      align_self: start
      children:
        - {type: tooltip, text: Restores all health, placement: end, open: true}
popup:
  page: popups.md#popup
  height: 170
  children: |
    - type: button
      text: Filters
      align_self: start
      children:
        - type: popup
          open: true
          children:
            - {type: checkbox, text: Weapons, value: true}
            - {type: checkbox, text: Armour}
color_input:
  page: forms.md#color_input
  children: |
    - {type: color_input, value: "#e8794acc"}
date_input:
  page: forms.md#date_input
  children: |
    - {type: date_input, value: "2030-05-17"}
vector_input:
  page: forms.md#vector_input
  children: |
    - {type: vector_input, value: [1.5, -2, 30]}
path_input:
  page: forms.md#path_input
  children: |
    - {type: path_input, value: saves/slot-1.json}
form:
  page: forms.md#form
  children: |
    - type: form
      of: {name: Lantern, power: 60, tint: "#ffb347", position: [1.5, 4.0], lit: true}
      fields: {power: {min: 0, max: 100, unit: W}}
disclosure:
  page: forms.md#disclosure
  children: |
    - {type: disclosure, text: Shadows, open: true, children: [{type: checkbox, text: Soft edges, value: true}]}
    - {type: disclosure, text: Reflections}
path:
  page: shapes.md#path
  children: |
    - type: panel
      class: row
      gap: 24
      children:
        - {type: path, d: "M 2 2 C 50 2, 50 62, 98 62", stroke: $accent_text, stroke_width: 3}
        - {type: path, d: M 28 0 L 56 16 V 48 L 28 64 L 0 48 V 16 Z, fill: $warning}
        - {type: path, points: [[2, 60], [30, 20], [60, 44], [96, 4]], stroke: $success, stroke_width: 3, stroke_dasharray: 8 4}
canvas:
  page: shapes.md#canvas
  children: |
    - {type: canvas, id: map, height: 110, border_radius: 12, background: $surface}
viewport:
  page: drawing.md#the-viewport-widget
  children: |
    - {type: viewport, id: preview, height: 110, border_radius: 12}
listener:
  page: app.md#timers-topics-and-jobs
