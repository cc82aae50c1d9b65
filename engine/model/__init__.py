"""What a match is made of: state, choices, events, buffs, effects and the schema of balance data."""
