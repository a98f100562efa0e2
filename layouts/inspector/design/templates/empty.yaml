root:
  type: panel
  align_items: center
  justify_content: center
