"""What a match is: its rows, its state, the commands that change it, and the patch that it is played on."""
