page:
  overview: Überblick
  controls: Elemente
  forms: Formulare
  lists: Listen
  popups: Popups
  layout: Layout
  languages: Sprachen
  skins: Skins
  motion: Bewegung
  effects: Effekte
  charts: Diagramme
  nodes: Knoten
  game: Spiele
  tool: Werkzeuge
quest:
  name: Die alte Mühle
  story: "Willkommen zurück, [b]{name}[/b]. Die Laterne ist erloschen, und seit Dienstag hat niemand den Müller gesehen."
  accept: Annehmen
  later: Später
