"""What each property means, and which value a widget gets: kinds, selectors, themes, cascade."""
