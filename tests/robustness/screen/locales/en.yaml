greeting: "Welcome, [b]{name}[/b]!"
play: Play
