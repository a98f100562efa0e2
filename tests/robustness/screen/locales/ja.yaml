greeting: "ようこそ、[b]{name}[/b]！"
play: 直す
