site_name: Grove UI
site_description: Declarative, hot-reloading UI for Python games, simulations and tools
use_directory_urls: false # so that the built site can be read from disk

theme:
  name: material
  font: false # fetch nothing
  icon: {logo: material/pine-tree}
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default, primary: indigo}
    - {media: "(prefers-color-scheme: dark)", scheme: slate, primary: indigo}

extra_css: [style.css]

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true}

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Home: index.md
  - Get started: [tutorial.md, commands.md, comparison.md]
  - Write a screen: [files.md, layout.md, bindings.md, components.md, reloading.md, editor.md, language-server.md]
  - Add controls: [controls.md, editing.md, lists.md, popups.md, authoring.md]
  - Give it a look: [themes.md, text.md, skins.md, shapes.md, effects.md, motion.md]
  - Make a game: [app.md, embedding.md, drawing.md]
  - Make a tool: [tools.md, forms.md, tables.md, plots.md]
  - Reach every player: [input.md, translation.md, accessibility.md]
  - Test and ship: [inspector.md, checking.md, types.md, testing.md, shipping.md]
  - Look things up: [reference/widgets.md, reference/properties.md, api.md, limits.md]
  - See inside: [performance.md, reliability.md, architecture.md, renderer.md]
