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
  - tutorial.md
  - editor.md
  - commands.md
  - Screens: [files.md, layout.md, bindings.md, components.md, authoring.md, reloading.md]
  - Controls: [controls.md, editing.md, forms.md, lists.md, tables.md, plots.md, popups.md, tools.md]
  - Looks: [themes.md, text.md, skins.md, shapes.md, effects.md, motion.md]
  - Players: [input.md, translation.md, accessibility.md]
  - Games: [app.md, embedding.md, drawing.md]
  - Finishing: [inspector.md, checking.md, editors.md, types.md, testing.md, shipping.md]
  - Reference: [reference/widgets.md, reference/properties.md, api.md, limits.md]
  - Inside: [performance.md, reliability.md, architecture.md]
