"""What any screen of the GM's needs, with nothing of a terminal in it."""
