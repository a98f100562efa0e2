components:
  charts_page:
    state: {damping: 0.25}
    root:
      type: gallery_page
      children:
        - type: panel
          class: band
          children:
            - type: section
              class: double
              heading: A damped spring
              note: Drag, pinch or turn the wheel
              children:
                - type: plot
                  id: spring
                  x_label: Time (s)
                  y_label: Offset (cm)
                  series:
                    - x: ${[n / 30 for n in range(301)]}
                      y: ${[8 * 2.718 ** (-damping * n / 30) * cos(n / 9) for n in range(301)]}
                      label: Position
                      kind: area
                    - x: ${[n / 3 for n in range(31)]}
                      y: ${[8 * 2.718 ** (-damping * n / 3) for n in range(31)]}
                      label: Envelope
                      dash: true
                - {type: slider, text: Damping, bind: damping}
            - type: section
              heading: Harvest
              note: Bars, by category
              children:
                - type: plot
                  series:
                    - {x: &seasons [Spring, Summer, Autumn, Winter], y: [42, 78, 96, 18], label: Grain, kind: bars}
                    - {x: *seasons, y: [25, 61, 70, 9], label: Fruit, kind: bars}
                    - {x: *seasons, y: [38, 30, 44, 52], label: Fish, kind: bars}
        - type: panel
          class: band
          children:
            - type: section
              heading: Players online
              note: Time, and a second axis
              children:
                - type: plot
                  x_scale: time
                  y2_range: [0, 12]
                  series:
                    - x: ${[1780000000 + 1800 * n for n in range(145)]}
                      y: ${[round(2600 + 9 * n + 1500 * sin(n / 7.64) + 160 * sin(n * n / 9)) for n in range(145)]}
                      label: Players
                    - x: ${[1780000000 + 10800 * n for n in range(25)]}
                      y: ${[round(3 + n / 12 + 1.8 * sin(n / 1.273)) for n in range(25)]}
                      label: Servers
                      kind: steps
                      axis: y2
            - type: section
              heading: Creatures
              note: A scatter on log axes
              children:
                - type: plot
                  x_scale: log
                  y_scale: log
                  x_label: Mass (kg)
                  series:
                    - x: ${[10 ** (n / 12 - 1) for n in range(48)]}
                      y: ${[10 ** (n / 20 + 0.25 * sin(n * n)) for n in range(48)]}
                      label: Beasts
                      kind: scatter
                    - x: ${[10 ** (n / 12 - 1.5) for n in range(30)]}
                      y: ${[10 ** (0.7 + n / 19 + 0.2 * cos(n * n)) for n in range(30)]}
                      label: Birds
                      kind: scatter
                      marker: triangle
            - type: section
              heading: Ripples
              note: colormap, color_bar
              children:
                - type: panel
                  flex_direction: row
                  flex: 1 1 160
                  min_height: 0
                  gap: $space_sm
                  children:
                    - type: image
                      id: ripples
                      aria_label: Two sets of ripples that cross
                      src: >-
                        ${[[sin(sqrt((x - 18) ** 2 + (y - 24) ** 2) / 1.7) + sin(sqrt((x - 40) ** 2 + (y - 30) ** 2) / 1.7)
                        for x in range(60)] for y in range(54)]}
                      colormap: viridis
                      flex: 1
                      min_width: 0
                      height: 100%
                      object_fit: cover
                    - {type: color_bar, image: ripples, label: Height (mm)}

styles:
  .band plot: {flex: 1 1 190}
