"""One file for each champion."""
