"""What a match holds besides its rows: what is fixed, what changes, its clock, and its stored turns."""
