# Beside its props, the look can read and write `numbers`. It can read their `names`, and `whole`: for each number, whether its place takes only integers.
components:
  vector_input:
    look: true
    root:
      type: panel
      children:
        - type: number_input
          part: number
          for: i in range(len(numbers))
          bind: numbers[i]
          label: ${names[i]}
          aria_label: ${strip(aria_label + ' ' + names[i])}
          min: ${min}
          max: ${max}
          step: ${step}
          decimals: ${0 if whole[i] else decimals}
          unit: ${unit}
          read_only: ${read_only}
          invalid: ${invalid}
          steppers: false
          scrub: true

styles:
  vector_input: {flex_direction: row, flex_wrap: wrap, gap: $space_xs}
  vector_input::number: {flex: 1 1 64, min_width: 0, padding: [0, $space_sm], gap: 6}
