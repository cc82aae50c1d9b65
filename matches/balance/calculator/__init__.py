"""The damage calculator's page: one question, answered under the live patch and under the draft."""
