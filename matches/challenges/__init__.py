"""The tutorial, the challenges and the daily puzzle. All are played as matches against a bot."""
