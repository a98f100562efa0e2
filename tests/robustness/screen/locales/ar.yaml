greeting: "أهلاً [b]{name}[/b]!"
play: العب
