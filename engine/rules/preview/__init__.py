"""What a choice would come to, by the rules themselves and from one player's view."""
