# Drawn over the last good UI while its files have mistakes.
state:
  problems: []
root:
  type: panel
  justify_content: flex-end
  padding: 16
  children:
    - type: panel
      background: "#1c1114f5"
      border_color: "#e5484d"
      border_width: 1
      border_radius: 10
      box_shadow: 0 8px 32px rgba(0, 0, 0, 0.5)
      overflow: hidden
      padding: 16
      gap: 12
      color: "#f4ecee"
      font_size: 14
      children:
        - type: text
          text: Not reloaded. The last good version is still running.
          font_weight: 600
          color: "#ff9592"
        - type: panel
          for: problem in problems
          gap: 4
          flex_shrink: 0
          children:
            - type: panel
              flex_direction: row
              gap: 10
              children:
                - {type: text, if: problem.place, text: "${problem.place}", color: "#ffc182", flex_shrink: 0}
                - {type: text, text: "${problem.message}"}
            - type: text
              if: problem.source
              text: ${problem.source}
              background: "#00000059"
              color: "#c4b5b9"
              border_radius: 4
              padding: [4, 8]
              font_size: 13
